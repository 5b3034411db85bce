-- ARGV: the lane's capacity, and the order.
if redis.call('XLEN', lane) >= tonumber(ARGV[1]) then return 0 end
redis.call('XADD', lane, '*', 'order', ARGV[2])
return 1

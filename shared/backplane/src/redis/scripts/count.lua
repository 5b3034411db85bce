-- ARGV: the amount, and the window.
local total = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
return { total, math.max(0, redis.call('PTTL', KEYS[1])) }

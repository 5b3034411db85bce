-- KEYS: a log and its attachments. ARGV: name, value, and the expected value unless there is none.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if redis.call('HGET', KEYS[2], ARGV[1]) ~= (ARGV[3] or false) then return 0 end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
return 1

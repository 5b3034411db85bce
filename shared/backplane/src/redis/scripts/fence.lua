-- KEYS[1] is a log, whose every element is 4 bytes of resume point, 12 of head, and a record.
-- ARGV[1] is the head that the caller knows, or empty for no log. ARGV[2] is the table's code.
local last = redis.call('LINDEX', KEYS[1], '-1')
if (last and string.sub(last, 5, 16) or '') ~= ARGV[1] then return 0 end
local code = ARGV[2]

-- KEYS[2] is the due index to be in, and KEYS[3] the other one.
local function set_due(at)
  if redis.call('ZADD', KEYS[2], at, code) == 1 then redis.call('ZREM', KEYS[3], code) end
end

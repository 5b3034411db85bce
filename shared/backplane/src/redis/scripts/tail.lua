-- KEYS[1] is a log. Returns its last element, and the elements from its resume point on.
local last = redis.call('LINDEX', KEYS[1], -1)
if not last then return false end
local resume = struct.unpack('>I4', last)
return { string.sub(last, 1, 16), redis.call('LRANGE', KEYS[1], resume, -1) }

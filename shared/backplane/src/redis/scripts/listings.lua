-- KEYS: a shelf and the listings. Returns the newest ARGV[1], each after its time of change.
local newest = redis.call('ZRANGE', KEYS[1], 0, ARGV[1] - 1, 'REV', 'WITHSCORES')
local found = {}
for index = 1, #newest, 2 do
  local listing = redis.call('HGET', KEYS[2], newest[index])
  if listing then found[#found + 1] = { tonumber(newest[index + 1]), listing } end
end
return found

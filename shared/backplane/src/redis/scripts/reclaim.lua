-- ARGV: the worker, how long a claim lasts, and whether to tidy up.
-- Returns a lapsed job's id, order and number of attempts, or nothing.
local found = false
local lapsed = redis.call('XPENDING', lane, group, 'IDLE', ARGV[2], '-', '+', 1)[1]
if lapsed then
  local entry = redis.call('XCLAIM', lane, group, ARGV[1], 0, lapsed[1])[1]
  found = entry and { entry[1], entry[2][2], lapsed[4] + 1 } or false
end
-- A living consumer that holds nothing is made again by its next read, so all such can go.
if lapsed or ARGV[3] == '1' then
  for _, consumer in ipairs(redis.call('XINFO', 'CONSUMERS', lane, group)) do
    if consumer[4] == 0 then redis.call('XGROUP', 'DELCONSUMER', lane, group, consumer[2]) end
  end
end
return found

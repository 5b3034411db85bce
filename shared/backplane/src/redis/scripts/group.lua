-- KEYS[1] is a lane's stream. Its group is made with it, also after Redis has come back empty.
local lane, group = KEYS[1], 'workers'
if redis.call('EXISTS', lane) == 0 then redis.call('XGROUP', 'CREATE', lane, group, 0, 'MKSTREAM') end

-- KEYS[1] is the clock: the latest time that was given out, and how far that runs ahead of Redis's.
local time, clock = redis.call('TIME'), redis.call('HMGET', KEYS[1], 'latest', 'ahead')
local latest, ahead = tonumber(clock[1]) or 0, tonumber(clock[2]) or 0
local now = time[1] * 1000 + math.floor(time[2] / 1000) + ahead

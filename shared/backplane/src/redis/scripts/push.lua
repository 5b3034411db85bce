-- ARGV: the item, how many to keep, and their life.
local length = redis.call('RPUSH', KEYS[1], ARGV[1])
redis.call('LTRIM', KEYS[1], math.max(0, length - ARGV[2]), -1)
redis.call('PEXPIRE', KEYS[1], ARGV[3])

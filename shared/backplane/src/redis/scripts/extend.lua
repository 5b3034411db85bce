-- ARGV: the job's id, and the worker, which may have lost it to another.
if redis.call('XPENDING', lane, group, ARGV[1], ARGV[1], 1, ARGV[2])[1] then
  redis.call('XCLAIM', lane, group, ARGV[2], 0, ARGV[1], 'JUSTID')
end

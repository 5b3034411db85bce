-- ARGV[1] is the job's id. Deleting it keeps the stream's length equal to the work that is left.
if redis.call('XACK', lane, group, ARGV[1]) == 1 then redis.call('XDEL', lane, ARGV[1]) end

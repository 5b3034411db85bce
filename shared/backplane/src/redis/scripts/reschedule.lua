-- ARGV[3] is the due time.
if not last then return 0 end
set_due(ARGV[3])
return 1

-- Redis refuses this script whenever it would refuse an append, though it writes nothing.
return 1

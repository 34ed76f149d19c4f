# Plain roots are read only in their first minor GC.
s/shards |= plain_shards;/;/

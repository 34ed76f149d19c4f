# A minor scan ignores what finalisers list meanwhile.
s/shards != 0; shards = take_due_shards(domain))/shards != 0; shards = 0)/

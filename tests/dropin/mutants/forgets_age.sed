# An immediate over a young value always ends a root.
s/place != 0 && !shard->set.entries\[place\].is_old/place != 0/

# A shard says that it is due before a scan can find it.
s/^  shard->is_due = true;/& rbx_unlock(\&shard->lock), rbx_lock(\&shard->lock);/

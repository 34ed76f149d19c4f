# The table and the mirrors keep their memory.
s/^    rbx_zone_discard_leaves(zone);/    ;/
s/^  return leaf->mirror.words > 2 .*/  return false;/

# The mirrors hear of no removal, and of no old value stored.
s/^    if (kind == RBX_GENERATIONAL)$/    if (0)/
s/^    store_old_value(slot, v);/    *slot = v;/

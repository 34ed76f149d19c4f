# The collector writes to a slot that a finaliser may have freed.
s/rbx_visit(scan, before, &after);/rbx_visit(scan, before, slot);/

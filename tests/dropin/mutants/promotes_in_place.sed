# The collector writes to a slot that a finaliser may have freed.
s/root->before, &root->after)/root->before, root->slot)/

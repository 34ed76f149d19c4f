# Calls take no lock.
s/rbx_lock_if_shared()/false/

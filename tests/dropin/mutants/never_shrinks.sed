# The sets and the mirrors keep their memory.
s/return set->capacity > RBX_LEAST_CAPACITY .*/return false;/

# Modify does not note a young value.
s/if (from == to ||/& (from == RBX_OLD \&\& to == RBX_YOUNG) ||/

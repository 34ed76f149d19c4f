# Modify does not note a young value.
s/age == RBX_YOUNG && rbx_is_young(\*slot)/age == RBX_YOUNG \&\& Is_block(*slot)/

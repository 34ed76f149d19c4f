# Every old value is copied to a mirror.
s/^  if (age != RBX_OLD)$/  if (Is_block(v) \&\& v != 0 \&\& age != RBX_YOUNG) return RBX_MARK_BY_COPY;\n&/

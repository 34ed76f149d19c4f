# A mirror keeps the first value that it got.
s/RBX_UNLIKELY(v != copies\[i\])/copies[i] == Val_unit/

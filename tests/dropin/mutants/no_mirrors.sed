# Every value is visited as marking starts.
s/rows\[RBX_FAN\] < FEW_ROOTS/1/

# A plain removal does nothing.
s/{ delist(slot, RBX_PLAIN); }/{}/

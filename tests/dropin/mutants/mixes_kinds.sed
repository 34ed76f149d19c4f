# A plain removal removes a generational root too.
s/{ delist(slot, RBX_PLAIN); }/{ delist(slot, RBX_PLAIN), delist(slot, RBX_GENERATIONAL); }/

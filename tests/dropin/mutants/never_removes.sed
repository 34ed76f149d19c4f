# A plain removal does nothing.
s/group->plain &= ~rbx_bit_of(slot);/;/

# A plain removal removes a generational root too.
s/group->plain &= ~rbx_bit_of(slot);/group->plain \&= ~rbx_bit_of(slot), group->generational \&= ~rbx_bit_of(slot);/

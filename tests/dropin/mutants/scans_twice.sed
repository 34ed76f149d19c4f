# A slot of both kinds is visited twice.
s/ && rbx_set_find(left_out, slot) == 0//

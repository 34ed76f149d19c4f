# A slot of both kinds is visited twice.
s/ & ~left_out//

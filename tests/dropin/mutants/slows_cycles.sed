# Mirrors lengthen the major cycle.
s/rbx_pace_cycle_for(rbx_words_in_mirrors())/(void)0/

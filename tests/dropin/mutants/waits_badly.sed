# Waiting changes errno, and storing an immediate always waits.
/^static inline void rbx_doze/,/^}/s/errno = error;//
s/^    if (Is_block(\*slot))$//

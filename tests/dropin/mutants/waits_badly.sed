# Waiting changes errno, and storing an immediate always waits.
/^static inline void rbx_doze/,/^}/s/errno = error;//
s/if (from == to ||/if ((from == to \&\& to != RBX_UNTRACKED) ||/

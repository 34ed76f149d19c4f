# Calls write their bits as if the process had one thread.
s/^typedef _Atomic uint64_t rbx_bits;/typedef uint64_t rbx_bits;/
s/^  if (rbx_others_may_call())$/  if (0)/
s/atomic_store_explicit(set, \(.*\), memory_order_relaxed);/*set = \1;/

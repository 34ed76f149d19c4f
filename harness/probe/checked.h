/* The calls of boxroot.h that can fail, for workloads: a failure ends the run with its cause. */
#ifndef PROBE_CHECKED_H
#define PROBE_CHECKED_H

#include <boxroot.h>

/* A check must not decide whether the fast path around it is inlined. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

_Noreturn __attribute__((cold)) void strategy_failed(void);

ALWAYS_INLINE void set_up_strategy(void) {
  if (!boxroot_setup())
    strategy_failed();
}

ALWAYS_INLINE boxroot checked_create(value v) {
  boxroot root = boxroot_create(v);
  if (!root)
    strategy_failed();
  return root;
}

ALWAYS_INLINE boxroot checked_modify(boxroot root, value v) {
  if (!boxroot_modify(&root, v))
    strategy_failed();
  return root;
}

/* OCaml holds a handle with its low bit set, so that the GC takes it for an integer. */
ALWAYS_INLINE value value_of_root(boxroot root) { return (value)root + 1; }
ALWAYS_INLINE boxroot root_of_value(value handle) { return (boxroot)(handle - 1); }

#endif

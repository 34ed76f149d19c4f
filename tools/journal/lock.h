/* Waiters spin, since the stopwatch cannot tell a short sleep from work. */
#ifndef JOURNAL_LOCK_H
#define JOURNAL_LOCK_H

#include <sched.h>
#include <stdatomic.h>

static inline void tool_lock(atomic_bool *locked) {
  while (atomic_exchange_explicit(locked, true, memory_order_acquire))
    sched_yield();
}

static inline void tool_unlock(atomic_bool *locked) {
  atomic_store_explicit(locked, false, memory_order_release);
}

#endif

/* A lock for a few instructions, or for a scan of one shard. It costs next to nothing in a process
 * with one thread. */
#ifndef RBX_DROPIN_LOCK_H
#define RBX_DROPIN_LOCK_H

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

#include "runtime/compiler.h"

/* From glibc 2.32. It is true only while the process has one thread. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
extern char __libc_single_threaded __attribute__((weak));

/* Only the caller can make this false, and it starts no thread under a lock. */
static const char *rbx_is_only_thread = &(const char){false};

__attribute__((constructor(101))) static void rbx_ask_libc_about_threads(void) {
  if (&__libc_single_threaded != NULL)
    rbx_is_only_thread = &__libc_single_threaded;
}

/* Unlike nanosleep, the runtime's lock neither sets errno nor lets the thread be cancelled. */
static inline void rbx_doze(void) {
  int error = errno, cancellable;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellable);
  nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
  pthread_setcancelstate(cancellable, &cancellable);
  errno = error;
}

static inline bool rbx_try_lock(atomic_bool *lock) {
  return RBX_LIKELY(*rbx_is_only_thread) ||
         !atomic_exchange_explicit(lock, true, memory_order_acquire);
}

/* A waiter sleeps rather than be woken, so that unlocking is a plain store. */
static inline void rbx_lock(atomic_bool *lock) {
  enum { SPINS = 10000 };
  while (RBX_UNLIKELY(!rbx_try_lock(lock)))
    for (unsigned spins = 1; atomic_load_explicit(lock, memory_order_relaxed); spins++)
      if (spins % SPINS == 0)
        rbx_doze();
}

static inline void rbx_unlock(atomic_bool *lock) {
  atomic_store_explicit(lock, false, memory_order_release);
}

#endif

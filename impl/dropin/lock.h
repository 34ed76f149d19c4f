/* The table's lock. Any thread may take it, with or without a domain.
 *
 * A scan holds it throughout, so once a removal has returned, no scan touches that slot. A
 * finaliser that the scan itself runs goes ahead under the scan's hold. */
#ifndef RBX_DROPIN_LOCK_H
#define RBX_DROPIN_LOCK_H

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "runtime/global_roots.h"

/* From glibc 2.32. It is true only while the process has one thread. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
extern char __libc_single_threaded __attribute__((weak));

static atomic_bool rbx_table_is_locked;
static RBX_THREAD_LOCAL bool rbx_thread_is_scanning;

static inline bool rbx_others_may_call(void) {
  return RBX_GLOBAL_ROOTS_NEED_LOCK && (&__libc_single_threaded == NULL || !__libc_single_threaded);
}

static inline bool rbx_try_lock(void) {
  return !atomic_exchange_explicit(&rbx_table_is_locked, true, memory_order_acquire);
}

/* Unlike nanosleep, the runtime's lock neither sets errno nor lets the thread be cancelled. */
static inline void rbx_doze(void) {
  int error = errno, cancellable;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellable);
  nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
  pthread_setcancelstate(cancellable, &cancellable);
  errno = error;
}

/* A waiter sleeps rather than be woken, so that unlocking is a plain store. */
static RBX_NOINLINE void rbx_wait_for_lock(void) {
  enum { SPINS = 1000 };
  for (;;) {
    for (int i = 0; i < SPINS; i++)
      if (!atomic_load_explicit(&rbx_table_is_locked, memory_order_relaxed) && rbx_try_lock())
        return;
    rbx_doze();
  }
}

/* Returns whether it took the lock, for rbx_unlock. */
static inline bool rbx_lock(void) {
  if (!RBX_GLOBAL_ROOTS_NEED_LOCK)
    return false;
  if (RBX_LIKELY(rbx_try_lock()))
    return true;
  if (rbx_thread_is_scanning)
    return false;
  rbx_wait_for_lock();
  return true;
}

/* For a caller that starts no thread before it unlocks. */
static inline bool rbx_lock_if_shared(void) { return rbx_others_may_call() && rbx_lock(); }

static inline void rbx_unlock(bool taken) {
  if (taken)
    atomic_store_explicit(&rbx_table_is_locked, false, memory_order_release);
}

#endif

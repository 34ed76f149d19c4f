/* What keeps a scan from a slot that has been removed.
 *
 * A scan runs while no domain runs its program. But on OCaml 5 a thread without a domain may remove
 * a root at any time, and so may a custom finaliser, which a minor GC runs on any domain. Either
 * may free the slot as soon as the call returns.
 *
 * So a scan holds a zone's lock from before it reads a root's bit until it has done with the slot.
 * A removal clears the bit, and then waits until that lock is free, without taking it. Each side
 * writes before it reads, in one total order: the scan sees that the root is gone, or the removal
 * sees the lock. Between collections the lock is free and only read, so domains never wait for
 * each other.
 *
 * No finaliser runs under the lock, and nobody holds two, so no wait can deadlock. A thread without
 * a domain also takes it to register, which lets a scan assume that no root is half added. */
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

/* If not, locks and atomic instructions are left out. Only the caller can make this true, and it
 * starts no thread in the middle of a call or under a lock. */
static inline bool rbx_others_may_call(void) {
  return RBX_GLOBAL_ROOTS_ARE_SHARED &&
         (&__libc_single_threaded == NULL || !__libc_single_threaded);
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
static RBX_NOINLINE __attribute__((cold, unused)) void rbx_wait_for(const atomic_bool *lock) {
  enum { SPINS = 10000 };
  for (unsigned spins = 1; *lock; spins++)
    if (spins % SPINS == 0)
      rbx_doze();
}

static inline void rbx_wait_until_free(const atomic_bool *lock) {
  if (RBX_GLOBAL_ROOTS_ARE_SHARED && RBX_UNLIKELY(*lock))
    rbx_wait_for(lock);
}

static inline void rbx_lock(atomic_bool *lock) {
  while (rbx_others_may_call() && RBX_UNLIKELY(atomic_exchange(lock, true)))
    rbx_wait_for(lock);
}

static inline void rbx_unlock(atomic_bool *lock) {
  atomic_store_explicit(lock, false, memory_order_release);
}

/* A set of 64 things. Every access is sequentially consistent, where another thread could tell. */
typedef _Atomic uint64_t rbx_bits;

static inline void rbx_bits_add(rbx_bits *set, uint64_t bits) {
  if (rbx_others_may_call())
    atomic_fetch_or(set, bits);
  else
    atomic_store_explicit(set, *set | bits, memory_order_relaxed);
}

static inline void rbx_bits_remove(rbx_bits *set, uint64_t bits) {
  if (rbx_others_may_call())
    atomic_fetch_and(set, ~bits);
  else
    atomic_store_explicit(set, *set & ~bits, memory_order_relaxed);
}

/* Writes only if it must, to spare the instruction and the cache line. */
static inline void rbx_bits_ensure(rbx_bits *set, uint64_t bits) {
  if ((*set & bits) != bits)
    rbx_bits_add(set, bits);
}

/* Empties the set of what it returns. */
static inline uint64_t rbx_bits_take(rbx_bits *set) {
  uint64_t bits = *set;
  if (bits != 0)
    rbx_bits_remove(set, bits);
  return bits;
}

#endif

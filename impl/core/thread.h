/* How a thread finds its store, which store.h defines. */
#ifndef RBX_THREAD_H
#define RBX_THREAD_H

#include <stdint.h>

#include "runtime/compiler.h"

struct rbx_store;

/* Names a store in pool headers and nodes. It is odd, so the collector takes it for an integer,
 * and so that memory which reads as zero belongs to no one. */
typedef uintptr_t rbx_key;
enum { RBX_NO_KEY = 3 };

static inline rbx_key rbx_key_of(const struct rbx_store *store) { return (rbx_key)store + 1; }
static inline struct rbx_store *rbx_store_of(rbx_key key) { return (struct rbx_store *)(key - 1); }

/* What the fast paths know, provided that rbx_lock_may_be_held. Slow paths fill it in. */
struct rbx_thread {
  struct rbx_store *store; /* where to create, or rbx_no_store, in which every create is slow */
  rbx_key key;             /* whose roots it may write, possibly rbx_no_store's; RBX_NO_KEY: ask */
  struct rbx_store *owned; /* the key's store, and rbx_no_store with RBX_NO_KEY */
  unsigned suspensions;    /* while there are any, the thread owns nothing */
};

extern RBX_THREAD_LOCAL struct rbx_thread rbx_thread;

#endif

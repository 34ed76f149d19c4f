/* One interface to the collectors of OCaml 4 and 5. OCaml 4 counts as a single domain, number 0.
 * Unless it says otherwise, a function needs the runtime lock.
 *
 * caml_shutdown gives no notice, and its caller seems to keep the lock. It may free the heap, the
 * runtime's tables and Caml_state. After it, only rbx_domain_id, rbx_young_range and the questions
 * about the lock are safe. */
#ifndef RBX_RUNTIME_H
#define RBX_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/compiler.h"

_Static_assert(sizeof(void *) == 8, "rootbench supports 64-bit systems only");

enum { RBX_MAX_DOMAINS = 4096 };

enum rbx_scan_kind {
  RBX_SCAN_MINOR, /* only young values need a visit */
  RBX_SCAN_MARK,  /* marking starts; the minor heap is empty and no slice of it has run */
  RBX_SCAN_OTHER, /* compaction or verification: visit each root exactly once, change nothing */
};

/* Good until the next collection, as Gc.set moves the minor heap. */
struct rbx_young_range {
  uintptr_t start, size;
};

/* Each of these defines:
 *   struct rbx_scan              with a field `kind`
 *   rbx_visit(scan, v, slot)     v is what *slot holds; does nothing for 0, which is no value
 *   rbx_mark_stack_may_overrun() whether marking is safe only for what a scan visits itself, and
 *                                must not be left to follow a chain of arrays
 *   rbx_young_range(), rbx_domain_id()
 *   rbx_remember(slot)           adds the slot to the remembered set, until the next minor GC */
#include <caml/version.h>
#if OCAML_VERSION_MAJOR >= 5
#include "runtime/ocaml5.h"
#else
#include "runtime/ocaml4.h"
#endif

#include "runtime/public.h" /* after those, which ask OCaml's headers for their internals */

static inline bool rbx_is_in(struct rbx_young_range young, value v) {
  return (uintptr_t)v - young.start < young.size && Is_block(v);
}

static inline bool rbx_is_young(value v) { return rbx_is_in(rbx_young_range(), v); }

/* With the header; 0 for an immediate. */
static inline uint64_t rbx_block_words(value v) {
  if (Is_long(v))
    return 0;
  if (Tag_val(v) == Infix_tag)
    v -= (value)Infix_offset_val(v);
  return Whsize_val(v);
}

/* Whether a shutdown will free the runtime's tables, as after caml_startup_pooled or with c=1. Only
 * then does a block have a header, which keeps realloc from freeing it when it shrinks to nothing.
 * With a realloc that never does so, the answer is always yes. */
static inline bool rbx_runtime_is_pooled(void) {
  caml_stat_block empty = caml_stat_resize_noexc(caml_stat_alloc_noexc(1), 0);
  caml_stat_free(empty);
  return empty != NULL;
}

/* A scan of kind RBX_SCAN_OTHER that adds the size of each block it visits to *words. */
RBX_INTERNAL struct rbx_scan rbx_weighing_scan(uint64_t *words);
RBX_INTERNAL bool rbx_is_weighing(const struct rbx_scan *scan);

struct rbx_runtime_listener {
  /* Once for each domain, and no domain runs its program until all these calls have returned.
   * Possibly on the domain's backup thread. On OCaml 5 a visit, and other domains, may run custom
   * finalisers meanwhile. */
  void (*scan)(const struct rbx_scan *scan, int domain);
  /* On the last thread of a domain, before its last collections and finalisers. */
  void (*domain_ends)(int domain);
  /* On a thread that is about to release the lock, unless rbx_lock_may_be_held will tell. */
  void (*lock_released)(void);
  /* Optional. Around GC work, on OCaml 5, during which this domain may run finalisers while some
   * domain visits global roots or the remembered set. These nest, and the first may be unpaired. */
  void (*gc_work_begins)(void);
  void (*gc_work_ends)(void);
};

/* Once in a process, and for good: others chain to our hooks, so they cannot be taken out. */
RBX_INTERNAL void rbx_runtime_listen(const struct rbx_runtime_listener *listener);

enum rbx_lock {
  RBX_LOCK_RELEASED,
  RBX_LOCK_UNKNOWN,
  RBX_LOCK_HELD,
  RBX_LOCK_HELD_UNTIL_TOLD, /* by lock_released or rbx_lock_may_be_held, so it may be cached */
};

/* Any thread: whether it holds the lock. */
RBX_INTERNAL enum rbx_lock rbx_lock_state(void);

/* The caller vouches that it holds the lock, which is not known to be released. */
RBX_INTERNAL void rbx_lock_claim(void);

RBX_INTERNAL bool rbx_domain_is_alone(void);

/* Calls the function once, on some domain, while all others wait. May collect first. */
RBX_INTERNAL void rbx_stop_the_world(void (*function)(void *), void *argument);

#endif

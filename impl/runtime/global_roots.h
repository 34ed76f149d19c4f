/* What a replacement for the runtime's global roots needs, with global_roots_hook.h. It shares no
 * state with runtime.h's listener, as a program may link it beside any strategy. */
#ifndef RBX_GLOBAL_ROOTS_H
#define RBX_GLOBAL_ROOTS_H

#include "runtime/heap_array.h"

enum { RBX_HAS_DOMAINS = OCAML_VERSION_MAJOR >= 5 };

/* OCaml 4's scan comes just before marking starts, so the marker does look inside an array that is
 * made there. It has no minor scan while the minor heap is empty, and so needs this other chance.
 */
enum { RBX_MARK_SCAN_MAY_MAKE_MIRRORS = OCAML_VERSION_MAJOR < 5 };

/* The runtime does not list a generational root that holds an untracked value. */
enum rbx_age { RBX_UNTRACKED, RBX_YOUNG, RBX_OLD };

static inline enum rbx_age rbx_age_of(value v) {
  if (Is_long(v))
    return RBX_UNTRACKED;
  if (rbx_is_young(v))
    return RBX_YOUNG;
#if OCAML_VERSION_MAJOR < 5 && !defined(NO_NAKED_POINTERS)
  if (!Is_in_heap(v))
    return RBX_UNTRACKED;
#endif
  return RBX_OLD;
}

/* As marking starts: whether the value may be left to the marker, in an array. That may read it
 * long after the root has gone, so not a block outside the heap, which the program may then free.
 * Other domains may be marking the block. */
static inline RBX_BENIGN_RACE bool rbx_may_be_marked_later(value v) {
  if (Is_long(v))
    return true;
  if (v == 0 || rbx_age_of(v) != RBX_OLD)
    return false;
#if OCAML_VERSION_MAJOR >= 5 || defined(NO_NAKED_POINTERS)
  header_t header = Hd_val(v);
  if (Tag_hd(header) == Infix_tag)
    header = Hd_val(v - (value)Infix_offset_hd(header));
#endif
#if OCAML_VERSION_MAJOR >= 5
  return !Has_status_hd(header, NOT_MARKABLE);
#elif defined(NO_NAKED_POINTERS)
  return !Is_black_hd(header); /* nothing tells a block outside the heap from a marked one */
#else
  return true;
#endif
}

#if OCAML_VERSION_MAJOR >= 5
/* Any thread; 0 if it has none. */
static inline int rbx_calling_domain(void) { return Caml_state_opt != NULL ? Caml_state->id : 0; }

/* As marking starts: never 0, the same on every domain, and another in each cycle. */
static inline uintptr_t rbx_major_cycle(void) { return caml_major_cycles_completed + 1; }
#else
static inline int rbx_calling_domain(void) { return 0; }
static inline uintptr_t rbx_major_cycle(void) { return Caml_state->stat_major_collections + 1; }
#endif

#endif

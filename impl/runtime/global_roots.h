/* What a replacement for the runtime's global roots needs, with global_roots_hook.h. It shares no
 * state with runtime.h's listener, as a program may link it beside any strategy. */
#ifndef RBX_GLOBAL_ROOTS_H
#define RBX_GLOBAL_ROOTS_H

#include "runtime/heap_array.h"

/* OCaml 4 leaves its tables to the runtime lock. OCaml 5 lets any thread use them. */
enum { RBX_GLOBAL_ROOTS_ARE_SHARED = OCAML_VERSION_MAJOR >= 5 };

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

/* How a root's value can be kept through a major cycle. The marker may read a copy long after the
 * root has gone, so none is made of a block outside the heap, which the program may then free. */
enum rbx_marking { RBX_MARK_NEEDLESS, RBX_MARK_BY_COPY, RBX_MARK_BY_VISIT };

/* In a scan. Other domains may be marking the block.
 *
 * In a minor scan, the block may be promoted and not yet filled in. A pointer into a closure then
 * has any word for a header. So there only the sign of an ordinary block counts, which no block
 * outside the heap can show, and all else is left for the start of marking. */
static inline RBX_BENIGN_RACE enum rbx_marking rbx_marking_of(value v, bool in_minor_scan) {
  enum rbx_age age = v != 0 ? rbx_age_of(v) : RBX_UNTRACKED;
  if (age != RBX_OLD)
    return age == RBX_YOUNG ? RBX_MARK_BY_VISIT : RBX_MARK_NEEDLESS;
#if OCAML_VERSION_MAJOR >= 5 || defined(NO_NAKED_POINTERS)
  header_t header = Hd_val(v);
  if (Tag_hd(header) == Infix_tag && in_minor_scan)
    return RBX_MARK_BY_VISIT;
  if (Tag_hd(header) == Infix_tag)
    header = Hd_val(v - (value)Infix_offset_hd(header));
#endif
#if OCAML_VERSION_MAJOR >= 5
  /* A continuation has that status too, while a domain marks its stack. */
  if (Has_status_hd(header, NOT_MARKABLE) && Tag_hd(header) != Cont_tag)
    return in_minor_scan ? RBX_MARK_BY_VISIT : RBX_MARK_NEEDLESS;
#elif defined(NO_NAKED_POINTERS)
  /* Nothing tells a block outside the heap from one that has been marked. */
  if (Is_black_hd(header))
    return RBX_MARK_BY_VISIT;
#else
  (void)in_minor_scan;
#endif
  return rbx_marker_may_replace(v) ? RBX_MARK_BY_VISIT : RBX_MARK_BY_COPY;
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

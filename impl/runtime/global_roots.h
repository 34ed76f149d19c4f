/* What a replacement for the runtime's global roots needs. It shares no state with runtime.h's
 * listener, as a program may link it beside any strategy. For one file only. */
#ifndef RBX_GLOBAL_ROOTS_H
#define RBX_GLOBAL_ROOTS_H

#include <stdatomic.h>

#include "runtime/runtime.h"

#include <caml/address_class.h>

/* OCaml 4 leaves its tables to the runtime lock. OCaml 5 lets any thread use them. */
enum { RBX_GLOBAL_ROOTS_NEED_LOCK = OCAML_VERSION_MAJOR >= 5 };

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

/* The including file defines this. It is called once in each scan, while no domain runs its
 * program. On OCaml 5 a minor visit, and other domains, may run custom finalisers meanwhile. */
static void rbx_scan_global_roots(const struct rbx_scan *scan);

#if OCAML_VERSION_MAJOR < 5

static void (*rbx_hook_before_ours)(scanning_action);

static void rbx_global_roots_hook(scanning_action action) {
  if (rbx_hook_before_ours != NULL)
    rbx_hook_before_ours(action);
  rbx_scan_global_roots(&(struct rbx_scan){rbx_kind_of_scan(action), action});
}

#else

static scan_roots_hook rbx_hook_before_ours;

/* The main domain takes part in every collection. ocaml5.c explains the flag. */
static void rbx_global_roots_hook(scanning_action action, scanning_action_flags flags, void *data,
                                  caml_domain_state *domain) {
  static atomic_bool minor_scan_seen;
  if (rbx_hook_before_ours != NULL)
    rbx_hook_before_ours(action, flags, data, domain);
  enum rbx_scan_kind kind = rbx_kind_of_scan(action, flags);
  if (kind == RBX_SCAN_MINOR && !minor_scan_seen)
    minor_scan_seen = true;
  struct rbx_scan scan = rbx_scan_of(kind, action, data);
  if (domain->id == 0)
    rbx_scan_global_roots(&scan);
  if (RBX_MARKS_WITHOUT_BARRIER && kind == RBX_SCAN_MARK && minor_scan_seen)
    rbx_wait_for_all_domains();
}

#endif

/* Before the runtime starts, since it registers roots as it does. The priority puts this ahead of
 * a constructor that starts it. */
__attribute__((constructor(101))) static void rbx_hook_global_roots(void) {
  rbx_hook_before_ours = caml_scan_roots_hook;
  caml_scan_roots_hook = rbx_global_roots_hook;
}

#endif

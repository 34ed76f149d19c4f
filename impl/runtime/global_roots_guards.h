/* The runtime's own roots need no hook, and are all in one table. Where a program relies on that, a
 * replacement has to stop it, or keep it safe. For one file only. */
#ifndef RBX_GLOBAL_ROOTS_GUARDS_H
#define RBX_GLOBAL_ROOTS_GUARDS_H

#include "runtime/global_roots_hook.h"

#include <caml/skiplist.h>

/* The including file defines this. */
static bool rbx_has_global_roots(void);

/* ---- A hook that is set later, and does not call ours ----
 *
 * Other hooks tell when a scan should have come. They run before the program can read a lost root.
 * If they are overwritten too, nothing is checked. */

static void rbx_stop_if_roots_were_missed(void) {
  if (rbx_has_global_roots())
    caml_fatal_error("dropin's global roots were not scanned. Code that sets caml_scan_roots_hook "
                     "must call the hook that it replaces");
}

static RBX_THREAD_LOCAL bool rbx_minor_scan_is_awaited;

#if OCAML_VERSION_MAJOR >= 5
typedef _Atomic caml_timing_hook rbx_timing_hook;

static void rbx_chain_hook(rbx_timing_hook *hook, caml_timing_hook ours, rbx_timing_hook *before) {
  caml_timing_hook previous = *hook;
  do
    *before = previous;
  while (!atomic_compare_exchange_weak(hook, &previous, ours));
}
#else
typedef caml_timing_hook rbx_timing_hook;

static void rbx_chain_hook(rbx_timing_hook *hook, caml_timing_hook ours, rbx_timing_hook *before) {
  *before = *hook;
  *hook = ours;
}
#endif

static rbx_timing_hook rbx_begin_hook_before_ours, rbx_end_hook_before_ours;

static void rbx_minor_gc_begins(void) {
  caml_timing_hook previous = rbx_begin_hook_before_ours;
  if (previous != NULL)
    previous();
  rbx_minor_scan_is_awaited = true;
}

static void rbx_minor_gc_ends(void) {
  if (rbx_minor_scan_is_awaited)
    rbx_stop_if_roots_were_missed();
  caml_timing_hook previous = rbx_end_hook_before_ours;
  if (previous != NULL)
    previous();
}

/* Only OCaml 4 can start marking without a minor GC. */
#if OCAML_VERSION_MAJOR < 5
static bool rbx_mark_scan_is_awaited;
static rbx_timing_hook rbx_sweep_hook_before_ours;

static void rbx_sweeping_begins(void) {
  if (rbx_mark_scan_is_awaited)
    rbx_stop_if_roots_were_missed();
  rbx_mark_scan_is_awaited = true;
  if (rbx_sweep_hook_before_ours != NULL)
    rbx_sweep_hook_before_ours();
}
#endif

/* Every scan calls this. */
static inline void rbx_note_scan(enum rbx_scan_kind kind) {
  if (kind == RBX_SCAN_MINOR)
    rbx_minor_scan_is_awaited = false;
#if OCAML_VERSION_MAJOR < 5
  if (kind == RBX_SCAN_MARK)
    rbx_mark_scan_is_awaited = false;
#endif
}

/* After the scan hook is taken, so that a collection which begins with ours also scans with ours.
 */
static void rbx_watch_for_scans(void) {
  rbx_chain_hook(&caml_minor_gc_end_hook, rbx_minor_gc_ends, &rbx_end_hook_before_ours);
  rbx_chain_hook(&caml_minor_gc_begin_hook, rbx_minor_gc_begins, &rbx_begin_hook_before_ours);
#if OCAML_VERSION_MAJOR < 5
  rbx_mark_scan_is_awaited = caml_gc_phase == Phase_idle || caml_gc_phase == Phase_sweep;
  rbx_chain_hook(&caml_major_gc_hook, rbx_sweeping_begins, &rbx_sweep_hook_before_ours);
#endif
}

/* ---- A runtime that does not call the replacement, though the program does ----
 *
 * The two share some roots, as with the threads library. The runtime registers Sys.argv as it
 * starts, so its own lists then tell. The names are ours, as a vendored header has a macro. */

extern void rbx_linked_register(value *) __asm__("caml_register_global_root") __attribute__((weak));
extern struct skiplist rbx_runtime_young __asm__("caml_global_roots_young") __attribute__((weak));
extern struct skiplist rbx_runtime_old __asm__("caml_global_roots_old") __attribute__((weak));

static bool rbx_list_has_roots(const struct skiplist *list) {
  return list != NULL && list->forward[0] != NULL;
}

static void rbx_require_one_table(void (*our_register)(value *)) {
  if (rbx_linked_register == our_register &&
      (rbx_list_has_roots(&rbx_runtime_young) || rbx_list_has_roots(&rbx_runtime_old)))
    caml_fatal_error("this program is linked with dropin, but its OCaml runtime keeps its own "
                     "global roots. Use a runtime that was not linked with -Bsymbolic");
}

/* Before the first root, on any thread. */
static void rbx_hook_and_guard_global_roots(void (*our_register)(value *)) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  rbx_require_one_table(our_register);
  rbx_hook_global_roots();
  pthread_once(&once, rbx_watch_for_scans);
}

#endif

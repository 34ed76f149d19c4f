/* The scan hook of a replacement for the runtime's global roots. For one file only. */
#ifndef RBX_GLOBAL_ROOTS_HOOK_H
#define RBX_GLOBAL_ROOTS_HOOK_H

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

#include "runtime/global_roots.h"

/* The including file defines this. It is called as runtime.h's listener is, and the main domain,
 * number 0, takes part in every collection. */
static void rbx_scan_global_roots(const struct rbx_scan *scan, int domain);

#if OCAML_VERSION_MAJOR < 5

static void (*rbx_hook_before_ours)(scanning_action);

static void rbx_global_roots_hook(scanning_action action) {
  if (rbx_hook_before_ours != NULL)
    rbx_hook_before_ours(action);
  rbx_scan_global_roots(&(struct rbx_scan){rbx_kind_of_scan(action), action}, 0);
}

static void rbx_take_scan_hook(void) {
  rbx_hook_before_ours = caml_scan_roots_hook;
  caml_scan_roots_hook = rbx_global_roots_hook;
}

static inline bool rbx_runtime_has_started(void) { return Caml_state != NULL; }

#else

static _Atomic scan_roots_hook rbx_hook_before_ours;

static void rbx_global_roots_hook(scanning_action action, scanning_action_flags flags, void *data,
                                  caml_domain_state *domain) {
  static atomic_bool minor_scan_seen;
  scan_roots_hook previous = rbx_hook_before_ours;
  if (previous != NULL)
    previous(action, flags, data, domain);
  struct rbx_scan scan = {rbx_kind_of_scan(action, flags), action, data};
  rbx_scan_in_hook(rbx_scan_global_roots, scan, domain->id, &minor_scan_seen);
}

static void rbx_take_scan_hook(void) {
  scan_roots_hook previous = caml_scan_roots_hook;
  do
    rbx_hook_before_ours = previous;
  while (!atomic_compare_exchange_weak(&caml_scan_roots_hook, &previous, rbx_global_roots_hook));
}

static inline bool rbx_runtime_has_started(void) { return rbx_young_range().size != 0; }

#endif

/* Keeps a shared object with this code loaded, unless the runtime would go with it. */
static void rbx_outlast_the_hook(void) {
#if defined(__PIC__) && !defined(__PIE__)
  Dl_info ours, runtime;
  if (dladdr((const void *)&rbx_hook_before_ours, &ours) == 0 ||
      dladdr((const void *)&caml_scan_roots_hook, &runtime) == 0 ||
      ours.dli_fbase == runtime.dli_fbase)
    return;
  if (dlopen(ours.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == NULL)
    dlerror(); /* it is the executable, and the program must not find this error */
#endif
}

/* Before the first root. It is for good: others chain to the hook, so it cannot be taken out. */
static void rbx_hook_global_roots(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  rbx_outlast_the_hook();
  pthread_once(&once, rbx_take_scan_hook);
}

/* First in the chain, ours survives a hook that puts back the one it found. But an object that a
 * running program loads leaves no trace before it is used: Dynlink unloads a plugin that it
 * refuses. The priority puts this ahead of a constructor that starts the runtime. */
__attribute__((constructor(101))) static void rbx_hook_global_roots_early(void) {
  if (!rbx_runtime_has_started())
    rbx_hook_global_roots();
}

#endif

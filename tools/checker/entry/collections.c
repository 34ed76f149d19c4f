/* Where the collector comes by: its scans of global roots, the end of a minor collection, and the
 * allocations and polls at which OCaml code calls it. */
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "checker/rules/assignments.h"
#include "checker/rules/boxroots.h"
#include "checker/rules/collect.h"
#include "checker/rules/hidden_globals.h"
#include "checker/rules/kept.h"
#include "checker/rules/removals.h"
#include "journal/runtime_roots.h"
#include "journal/session.h"

/* Every domain is stopped. */
static void scan(const struct rbx_scan *scan) {
  checker_reveal_global_roots();
  const struct place *place = checker_take_stopping_place();
  if (place != NULL)
    checker_poison_c_memory(checker_can_afford(1) ? ALL_MEMORY : NEWEST_MEMORY, place);
  checker_epoch++;
  if (scan->kind == RBX_SCAN_OTHER)
    checker_compactions++;
  checker_check_root_memory_before_scan();
  checker_check_assignments_before(scan);
  checker_scan_boxroots(scan);
}

static void minor_collection_ends(const caml_domain_state *domain) {
  checker_global_roots_were_promoted();
  checker_minor_collection_ends(domain);
}

/* Whether the runtime's last call from OCaml code was for an allocation, which is now half made. */
static _Thread_local bool has_allocated;

/* The allocation pointer has been moved already, and the runtime will undo that. */
static void before_allocation(intnat size, int flags) {
  if (!(flags & CAML_FROM_CAML) || !checker_owes_collection())
    return;
  Caml_state->young_ptr += Whsize_wosize(size);
  checker_collect_as_owed();
  Caml_state->young_ptr -= Whsize_wosize(size);
}

WRAP(void, caml_garbage_collection, void) {
  has_allocated = false;
  __real_caml_garbage_collection();
  if (!has_allocated && checker_owes_collection())
    checker_collect_as_owed();
}

#if OCAML_VERSION_MAJOR >= 5

WRAP(void, caml_alloc_small_dispatch, caml_domain_state *domain, intnat size, int flags, int count,
     unsigned char *sizes) {
  before_allocation(size, flags);
  __real_caml_alloc_small_dispatch(domain, size, flags, count, sizes);
  has_allocated = true;
}

WRAP(void, caml_final_empty_young, caml_domain_state *domain) {
  __real_caml_final_empty_young(domain);
  minor_collection_ends(domain);
}

IN_FRONT_OF(caml_scan_global_young_roots, scanning_action action, void *data) {
  scan(&(struct rbx_scan){RBX_SCAN_MINOR, action, data});
  runtime_caml_scan_global_young_roots(action, data);
}

IN_FRONT_OF(caml_scan_global_roots, scanning_action action, void *data) {
  scan(&(struct rbx_scan){rbx_kind_of_scan(action, 0), action, data});
  runtime_caml_scan_global_roots(action, data);
}

#else

WRAP(void, caml_alloc_small_dispatch, intnat size, int flags, int count, unsigned char *sizes) {
  before_allocation(size, flags);
  __real_caml_alloc_small_dispatch(size, flags, count, sizes);
  has_allocated = true;
}

WRAP(void, caml_final_empty_young, void) {
  __real_caml_final_empty_young();
  minor_collection_ends(Caml_state);
}

IN_FRONT_OF(caml_scan_global_young_roots, scanning_action action) {
  scan(&(struct rbx_scan){RBX_SCAN_MINOR, action});
  runtime_caml_scan_global_young_roots(action);
}

IN_FRONT_OF(caml_scan_global_roots, scanning_action action) {
  scan(&(struct rbx_scan){rbx_kind_of_scan(action), action});
  runtime_caml_scan_global_roots(action);
}

#endif

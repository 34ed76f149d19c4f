#include "checker/entry/points.h"

#include <errno.h>

#include "checker/base/registry.h"
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "checker/base/trail.h"
#include "checker/entry/faults.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/collect.h"
#include "checker/rules/custom.h"
#include "checker/rules/fresh.h"
#include "checker/rules/hidden_globals.h"
#include "checker/rules/kept.h"
#include "checker/rules/local_roots.h"
#include "checker/rules/mirror.h"
#include "checker/rules/removals.h"
#include "checker/rules/scratch.h"
#include "checker/rules/signals.h"
#include "checker/rules/stale.h"
#include "checker/rules/stores.h"
#include "checker/rules/unrooted.h"
#include "checker/rules/values.h"
#include "journal/table.h"

bool checker_settle(void) {
  checker_end_mirrors();
  if (checker_frame.examination == 0)
    return false;
  checker_refuse_failed_system_call();
  struct blocks blocks;
  struct place place;
  checker_take_watched_blocks(&blocks, &place);
  checker_poison_contents(&blocks, &place);
  checker_take_fresh_blocks(&blocks, &place);
  checker_poison_contents(&blocks, &place);
  checker_note_holders(&blocks, &place);
  return checker_any_is_unfilled(&blocks);
}

void checker_forget_blocks(void) {
  checker_forget_watched_blocks();
  checker_forget_fresh_blocks();
}

static void add_root(value *slot, void *blocks) { checker_add_block(blocks, *slot); }
static void hide_root(value *slot, void *place) { checker_hide_global_root(slot, place); }
static void check_root(value *slot, void *callee) { checker_check_root(slot, callee); }

void checker_add_at_hand(struct blocks *blocks) {
  checker_add_reachable(blocks);
  checker_visit_newest_global_roots(add_root, blocks);
  checker_add_reachable(blocks);
}

static void list_rooted(const struct call *call, struct blocks *blocks) {
  *blocks = (struct blocks){.are_certain = true};
  checker_visit_local_roots(add_root, blocks);
  for (size_t i = 0; call != NULL && i < call->argument_count; i++)
    if (call->function->values >> i & 1)
      checker_add_block(blocks, call->arguments[i]);
  checker_add_at_hand(blocks);
}

void checker_watch_rooted_blocks(const struct place *since) {
  struct blocks rooted;
  list_rooted(NULL, &rooted);
  checker_watch_blocks(&rooted, since);
}

/* A helper that allocates for many stubs is a new case for each. So a case is a call site with the
 * OCaml code that led to it and the depth of the C stack; and whether a callback has raised. */
static uint64_t count_point(const struct call *call) {
  enum { DEEPEST = 2048 };
  uintptr_t caller = checker_caller(call->return_address);
  uint64_t context = checker_frame.has_caught;
  if (checker_frame.stub != 0) {
    uintptr_t depth = checker_frame.stack - call->stack;
    context += tool_mix(checker_ocaml_caller(), depth < DEEPEST ? depth : DEEPEST);
  }
  return checker_count(OF_POINT, caller, context);
}

static void apply_costly_rules(struct call *call, uint64_t count, const struct place *here) {
  const struct api_function *function = call->function;
  checker_examine();
  call->is_due = true;
  checker_frame.calls_back_when_due = function->effect == RUNS_OCAML;
  checker_trail_point(here);
  checker_catch_faults();
  checker_note_local_roots(here);
  checker_visit_local_roots(check_root, (void *)function->name);
  checker_check_newest_global_roots(function->name);

  struct blocks rooted;
  list_rooted(call, &rooted);
  checker_refuse_unfilled(&rooted, function->name);
  if (!(here->spared & (function->effect >= RELEASES ? SPARES_UNLOCKED : SPARES_FRAMES)))
    checker_poison_frames(call, here);
  checker_poison_contents(&rooted, here);
  if (checker_is_alone()) {
    uint64_t rank = function->effect == ALLOCATES ? FIRST_TIMES + 1 : 1; /* these are many */
    bool is_long = count == 1 && checker_can_afford(rank);
    checker_poison_c_memory(is_long ? ALL_MEMORY : NEWEST_MEMORY, here);
  }

  uint64_t epoch = checker_epoch;
  checker_may_collect(call, count, &rooted, here);
  if (function->effect == RELEASES && !(here->spared & SPARES_UNLOCKED))
    checker_visit_newest_global_roots(hide_root, (void *)here);
  if (function->effect == RUNS_OCAML || function->effect == RELEASES || function->then_raises)
    return;
  if (epoch != checker_epoch)
    list_rooted(call, &rooted);
  checker_watch_blocks(&rooted, here);
  if (function->effect == ALLOCATES)
    checker_await_blocks(here);
}

void checker_collection_point(struct call *call) {
  bool has_unfilled = checker_settle();
  checker_check_root_memory(call->stack);
  checker_frame.calls_back_when_due = false;
  uint64_t count = count_point(call);
  if (!(has_unfilled || checker_is_due(count)) || checker_domain() >= MOST_DOMAINS)
    return;
  int error = errno;
  int64_t start = checker_now();
  struct place here = checker_here(call->function->name);
  bool is_refused = checker_refuse_in_signal_handler(&here) ||
                    (!call->function->then_raises && checker_refuse_in_operation(&here));
  if (checker_stub_has_failed())
    here.spared |= SPARES_UNLOCKED;
  if (checker_frame.stub != 0 && checker_scratch_escapes_poison(&here))
    here.spared |= SPARES_FRAMES | SPARES_UNLOCKED | SPARES_MEMORY;
  if (!is_refused && (!here.under_runtime || checker_frame.maps_array))
    apply_costly_rules(call, count, &here);
  checker_charge(start);
  errno = error;
}

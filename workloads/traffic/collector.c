#include "runtime/collections.h"

#include <caml/alloc.h>

#include "collector.h"

/* Before each minor collection the program had filled its minor heap, of 2 MB by default. */
static void evict_as_the_program_did(void) {
  enum { MINOR_HEAP_BYTES = 2 << 20, LINE_BYTES = 64 };
  static volatile char lines[MINOR_HEAP_BYTES];
  for (size_t i = 0; i < sizeof lines; i += LINE_BYTES)
    lines[i] = 1;
}

static void run_minors_but(struct collector *collector, uint64_t left_to_runtime) {
  for (uint64_t i = left_to_runtime; i < collector->minors_owed; i++) {
    evict_as_the_program_did();
    Field(caml_alloc_small(1, 0), 0) = Val_unit; /* or OCaml 4 would skip the collection */
    rbx_run_minor_collection();
  }
  collector->minors_owed = 0;
}

/* OCaml 4 needs an empty minor heap for it, and skips this minor collection if it has one. */
static void prepare_major_work(struct collector *collector, uint64_t minors_in_it) {
  run_minors_but(collector, minors_in_it);
  if (minors_in_it == 0)
    rbx_run_minor_collection();
}

void collector_take(struct collector *collector, enum trace_action collection) {
  if (collection == TRACE_MINOR_COLLECTION) {
    collector->minors_owed++;
  } else if (collection == TRACE_COMPACTION) {
    prepare_major_work(collector, RBX_MINORS_IN_A_COMPACTION);
    rbx_run_compaction();
    collector->is_cycle_done = RBX_COMPACTION_HAS_A_CYCLE;
  } else if (collector->is_cycle_done) {
    collector->is_cycle_done = false;
  } else {
    prepare_major_work(collector, RBX_MINORS_IN_A_CYCLE);
    rbx_run_major_cycle();
  }
}

void collector_catch_up(struct collector *collector) { run_minors_but(collector, 0); }

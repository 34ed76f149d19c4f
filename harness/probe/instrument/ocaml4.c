/* OCaml 4: the timing hooks surround all automatic GC work. The runtime lock guards this file. */
#define CAML_INTERNALS
#include "runtime.h"

#include <caml/freelist.h>
#include <caml/major_gc.h>
#include <caml/minor_gc.h>
#include <caml/mlvalues.h>
#include <caml/roots.h>

#include "absences.h"
#include "probe/clock.h"
#include "timeline.h"

value caml_gc_stat(value unit);

static caml_timing_hook next_minor_begin, next_minor_end, next_slice_begin, next_slice_end;
static void (*next_marking_done)(void);
static void (*strategy_scan)(scanning_action), (*other_scans)(scanning_action);
static bool sweeping;
static intnat heap_words;

static void record(enum event_type type, enum collection kind, uint64_t amount) {
  timeline_record(
      (struct event){.time = clock_now(), .type = type, .kind = kind, .amount = amount});
}

static void call(void (*hook)(void)) {
  if (hook)
    hook();
}

/* No hook runs at the end of a cycle: it shows as sweeping that is over. */
static void count_cycle(void) {
  record(PHASE_BEGINS, COLLECTION_MAJOR_CYCLE, 0);
  record(PHASE_ENDS, COLLECTION_MAJOR_CYCLE, 0);
}

static void marking_done(void) {
  if (sweeping)
    count_cycle();
  sweeping = true;
  call(next_marking_done);
}

static void look_at_heap(void) {
  if (heap_words != Caml_state->stat_heap_wsz) {
    heap_words = Caml_state->stat_heap_wsz;
    record(HEAP_RESIZED, COLLECTION_NONE, heap_words);
  }
  if (sweeping && caml_gc_phase != Phase_sweep) {
    sweeping = false;
    count_cycle();
    record(LIVE_DATA_MEASURED, COLLECTION_NONE, heap_words - caml_fl_cur_wsz);
  }
}

static void minor_begins(void) {
  record(PHASE_BEGINS, COLLECTION_MINOR, 0);
  gc_work_begins(0);
  call(next_minor_begin);
}

static void minor_ends(void) {
  call(next_minor_end);
  gc_work_ends(0);
  record(PHASE_ENDS, COLLECTION_MINOR, 0);
}

static void slice_begins(void) {
  record(PHASE_BEGINS, COLLECTION_MAJOR_WORK, 0);
  gc_work_begins(0);
  call(next_slice_begin);
}

static void slice_ends(void) {
  call(next_slice_end);
  gc_work_ends(0);
  look_at_heap();
  record(PHASE_ENDS, COLLECTION_MAJOR_WORK, 0);
  uint64_t begin = clock_now();
  if (timeline_make_room())
    timeline_leave_out_since(begin, 0);
}

static void chain(caml_timing_hook *hook, caml_timing_hook ours, caml_timing_hook *next) {
  *next = *hook;
  *hook = ours;
}

void runtime_watch(void) {
  sweeping = caml_gc_phase == Phase_sweep;
  chain(&caml_minor_gc_begin_hook, minor_begins, &next_minor_begin);
  chain(&caml_minor_gc_end_hook, minor_ends, &next_minor_end);
  chain(&caml_major_slice_begin_hook, slice_begins, &next_slice_begin);
  chain(&caml_major_slice_end_hook, slice_ends, &next_slice_end);
  chain(&caml_major_gc_hook, marking_done, &next_marking_done);
}

static void scan_roots(scanning_action action) {
  uint64_t began = gc_work_begins(0);
  strategy_scan(action);
  scan_ends(began, 0, action == caml_oldify_one);
  if (other_scans)
    other_scans(action);
}

void runtime_time_scan_hook(void (*install)(void)) {
  other_scans = caml_scan_roots_hook;
  caml_scan_roots_hook = NULL;
  install();
  strategy_scan = caml_scan_roots_hook;
  caml_scan_roots_hook = strategy_scan ? scan_roots : other_scans;
}

bool runtime_has_scan_hook(void) { return caml_scan_roots_hook != NULL; }
void runtime_abandon(void) {}
void runtime_explicit_collection_ends(void) { look_at_heap(); }
bool runtime_alarm_rings(void) { return true; }
const char *runtime_drain(void) { return NULL; }
int runtime_domain(void) { return 0; }

struct runtime_figures runtime_figures(void) {
  return (struct runtime_figures){
      .minor_collections = (double)Caml_state->stat_minor_collections,
      .major_collections = (double)Caml_state->stat_major_collections,
      .forced_major_collections = (double)Caml_state->stat_forced_major_collections,
      .compactions = (double)Caml_state->stat_compactions,
      .minor_words = Caml_state->stat_minor_words +
                     (double)(Caml_state->young_alloc_end - Caml_state->young_ptr),
      .promoted_words = Caml_state->stat_promoted_words,
      .major_words = Caml_state->stat_major_words + (double)caml_allocated_words,
      .heap_words = (double)Caml_state->stat_heap_wsz,
      .top_heap_words = (double)Caml_state->stat_top_heap_wsz,
  };
}

double runtime_fragment_words(void) {
  enum { FRAGMENTS_FIELD = 12 }; /* of Gc.stat */
  return (double)Long_val(Field(caml_gc_stat(Val_unit), FRAGMENTS_FIELD));
}

/* OCaml 5: the timing hooks miss the start of a major cycle and compaction, so the phases come
 * from the runtime's event rings. The hooks look for absences, and have the rings read in time. */
#define CAML_INTERNALS
#include "runtime.h"

#include <caml/mlvalues.h> /* gc_ctrl.h needs it first */

#include <caml/domain.h>
#include <caml/gc_ctrl.h>
#include <caml/gc_stats.h>
#include <caml/minor_gc.h>
#include <caml/roots.h>
#include <caml/runtime_events_consumer.h>
#include <caml/shared_heap.h>
#include <caml/version.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "absences.h"
#include "probe/clock.h"
#include "probe/outcome.h"
#include "timeline.h"

/* A collection or slice writes about 100 words, and a ring holds 65,536 by default. */
enum { PHASES_BETWEEN_POLLS = 16 };

static struct caml_runtime_events_cursor *cursor;
static _Atomic(const char *) incomplete;
static atomic_uint phases;
static caml_timing_hook next_minor_begin, next_minor_end, next_slice_begin, next_slice_end;
static scan_roots_hook strategy_scan, other_scans;

/* The phases listed cover all GC work; the others lie within them, or are not the GC's. */
static int record_phase(enum event_type type, int domain, uint64_t time, ev_runtime_phase phase) {
  enum collection kind;
  switch (phase) {
  case EV_MINOR: kind = COLLECTION_MINOR; break;
  case EV_MAJOR_GC_CYCLE_DOMAINS: kind = COLLECTION_MAJOR_CYCLE; break;
  case EV_MAJOR:
  case EV_MAJOR_MARK_ROOTS: /* from 5.5, it follows a minor collection */
  case EV_EXPLICIT_GC_MAJOR_SLICE:
  case EV_MAJOR_GC_PHASE_CHANGE:
  case EV_MAJOR_FINISH_CYCLE:
  case EV_MAJOR_FINISH_MARKING:
  case EV_MAJOR_FINISH_SWEEPING: kind = COLLECTION_MAJOR_WORK; break;
  case EV_STW_LEADER:
  case EV_STW_HANDLER:
  case EV_INTERRUPT_REMOTE: kind = COLLECTION_NONE; break;
  default: return 1;
  }
  timeline_record((struct event){.time = time, .domain = domain, .type = type, .kind = kind});
  return 1;
}

static int phase_begins(int domain, void *data, uint64_t time, ev_runtime_phase phase) {
  return record_phase(PHASE_BEGINS, domain, time, phase);
}

static int phase_ends(int domain, void *data, uint64_t time, ev_runtime_phase phase) {
  return record_phase(PHASE_ENDS, domain, time, phase);
}

static int lifecycle(int domain, void *data, int64_t time, ev_lifecycle change, int64_t detail) {
  if (change == EV_DOMAIN_SPAWN || change == EV_DOMAIN_TERMINATE) {
    enum event_type type = change == EV_DOMAIN_SPAWN ? DOMAIN_ADDED : DOMAIN_REMOVED;
    timeline_record((struct event){.time = time, .domain = domain, .type = type});
  }
  return 1;
}

static int events_lost(int domain, void *data, int words) {
  incomplete = "runtime events were lost: raise e= in OCAMLRUNPARAM";
  return 1;
}

static void poll_rings(void) {
  runtime_events_error error = caml_runtime_events_read_poll(cursor, NULL, 0, NULL);
  if (error != E_SUCCESS && error != E_CURSOR_POLL_BUSY)
    incomplete = "the runtime's events could not be read";
}

static void work_begins(caml_timing_hook next) {
  gc_work_begins(runtime_domain());
  if (next)
    next();
}

static void work_ends(caml_timing_hook next) {
  if (next)
    next();
  gc_work_ends(runtime_domain());
  if (++phases % PHASES_BETWEEN_POLLS == 0) {
    uint64_t begin = clock_now();
    poll_rings();
    timeline_make_room();
    timeline_leave_out_since(begin, runtime_domain());
  }
}

static void minor_begins(void) { work_begins(next_minor_begin); }
static void minor_ends(void) { work_ends(next_minor_end); }
static void slice_begins(void) { work_begins(next_slice_begin); }
static void slice_ends(void) { work_ends(next_slice_end); }

static void open_cursor(void) {
  if (caml_runtime_events_create_cursor(NULL, -1, &cursor) != E_SUCCESS)
    outcome_fail("cannot open the runtime's events: %s", strerror(errno));
}

/* Both ends map the file of the rings, so it is removed at once: not even a crash leaves it. */
static void start_rings(void) {
  caml_runtime_events_start();
  open_cursor();
  unlink(caml_runtime_events_current_location());
}

/* Unless it is told of another, the runtime puts that file in the current directory. */
static void in_private_directory(void (*make_rings)(void)) {
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent)
    parent = P_tmpdir;
  char *directory;
  int home = open(".", O_PATH);
  if (home < 0 || asprintf(&directory, "%s/rootbench-XXXXXX", parent) < 0 || !mkdtemp(directory) ||
      chdir(directory) != 0)
    outcome_fail("cannot make a directory for runtime events in %s: %s", parent, strerror(errno));
  make_rings();
  if (fchdir(home) != 0 || rmdir(directory) != 0)
    outcome_fail("cannot remove %s: %s", directory, strerror(errno));
  close(home);
  free(directory);
}

static void in_directory_for_rings(void (*make_rings)(void)) {
  const char *directory = getenv("OCAML_RUNTIME_EVENTS_DIR");
  if (!directory)
    in_private_directory(make_rings);
  else if (access(directory, W_OK | X_OK) == 0)
    make_rings();
  else
    outcome_fail("cannot write in OCAML_RUNTIME_EVENTS_DIR=%s: %s", directory, strerror(errno));
}

static void open_rings(void) {
  if (caml_runtime_events_current_location()) {
    /* The user started them, so the file is theirs. What they hold so far is passed over. */
    open_cursor();
    poll_rings();
  } else {
    in_directory_for_rings(start_rings);
  }
}

/* To stop the rings is to write to them, so the child first gets rings of its own. */
static void leave_parents_rings(void) {
  caml_runtime_events_post_fork();
  caml_runtime_events_destroy();
}

/* A child that lacks the runtime lock, or has lost other domains, can run no OCaml code. */
void runtime_abandon(void) {
  if (Caml_state_opt && caml_domain_alone())
    in_directory_for_rings(leave_parents_rings);
}

void runtime_watch(void) {
  open_rings();
  caml_runtime_events_set_runtime_begin(cursor, phase_begins);
  caml_runtime_events_set_runtime_end(cursor, phase_ends);
  caml_runtime_events_set_lifecycle(cursor, lifecycle);
  caml_runtime_events_set_lost_events(cursor, events_lost);
  next_minor_begin = atomic_exchange(&caml_minor_gc_begin_hook, minor_begins);
  next_slice_begin = atomic_exchange(&caml_major_slice_begin_hook, slice_begins);
  next_minor_end = atomic_exchange(&caml_minor_gc_end_hook, minor_ends);
  next_slice_end = atomic_exchange(&caml_major_slice_end_hook, slice_ends);
}

static void scan_roots(scanning_action action, scanning_action_flags flags, void *data,
                       caml_domain_state *domain) {
  uint64_t began = gc_work_begins(domain->id);
  strategy_scan(action, flags, data, domain);
  scan_ends(began, domain->id, flags & SCANNING_ONLY_YOUNG_VALUES);
  if (other_scans)
    other_scans(action, flags, data, domain);
}

void runtime_time_scan_hook(void (*install)(void)) {
  other_scans = atomic_exchange(&caml_scan_roots_hook, NULL);
  install();
  strategy_scan = caml_scan_roots_hook;
  caml_scan_roots_hook = strategy_scan ? scan_roots : other_scans;
}

bool runtime_has_scan_hook(void) { return caml_scan_roots_hook != NULL; }
void runtime_explicit_collection_ends(void) {}
int runtime_domain(void) { return Caml_state->id; }

const char *runtime_drain(void) {
  poll_rings();
  return incomplete;
}

static struct gc_stats gc_stats(void) {
  struct gc_stats stats;
  caml_compute_gc_stats(&stats);
  return stats;
}

/* A cycle ends with its sweeping done, so what is allocated then counts as the live data. */
bool runtime_alarm_rings(void) {
  static uintnat cycles_seen;
  if (cycles_seen == caml_major_cycles_completed)
    return false;
  cycles_seen = caml_major_cycles_completed;
  struct heap_stats heap = gc_stats().heap_stats;
  struct event event = {.time = clock_now(), .domain = runtime_domain(), .type = HEAP_RESIZED};
  event.amount = heap.pool_words + heap.large_words;
  timeline_record(event);
  event.type = LIVE_DATA_MEASURED;
  event.amount = heap.pool_live_words + heap.large_words;
  timeline_record(event);
  return true;
}

static double compactions(void) {
#if OCAML_VERSION >= 50200
  return (double)caml_compactions_count;
#else
  return 0; /* there is no compactor */
#endif
}

struct runtime_figures runtime_figures(void) {
  struct gc_stats stats = gc_stats();
  struct heap_stats heap = stats.heap_stats;
  return (struct runtime_figures){
      .minor_collections = (double)caml_minor_collections_count,
      .major_collections = (double)caml_major_cycles_completed,
      .forced_major_collections = (double)stats.alloc_stats.forced_major_collections,
      .compactions = compactions(),
      .minor_words = (double)stats.alloc_stats.minor_words +
                     (double)(Caml_state->young_end - Caml_state->young_ptr),
      .promoted_words = (double)stats.alloc_stats.promoted_words,
      .major_words = (double)stats.alloc_stats.major_words,
      .heap_words = (double)(heap.pool_words + heap.large_words),
      .top_heap_words = (double)(heap.pool_max_words + heap.large_max_words),
  };
}

double runtime_fragment_words(void) { return (double)gc_stats().heap_stats.pool_frag_words; }

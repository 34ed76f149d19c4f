#include "runtime/runtime.h"

#include <stdatomic.h>

#include "runtime/supported.h"

/* A development version of the next release was tried too. */
#if RBX_SERIES > RBX_NEWEST_SERIES + defined(OCAML_VERSION_ADDITIONAL)
#warning "this OCaml is newer than any that rootbench was tried with: run `make check` before use"
#endif

static const struct rbx_runtime_listener *_Atomic listener;
static _Atomic scan_roots_hook previous_scan;
static _Atomic caml_timing_hook previous_terminated, previous_minor_begin, previous_minor_end,
    previous_slice_begin, previous_slice_end;

RBX_INTERNAL_DEFINITION caml_domain_state *_Atomic rbx_main_domain;

static void note_if_main(caml_domain_state *domain) {
  if (domain->id == 0 && rbx_main_domain == NULL)
    rbx_main_domain = domain;
}

static void scan_hook(scanning_action action, scanning_action_flags flags, void *data,
                      caml_domain_state *domain) {
  static atomic_bool minor_scan_seen;
  scan_roots_hook previous = previous_scan;
  if (previous != NULL)
    previous(action, flags, data, domain);
  note_if_main(domain);
  struct rbx_scan scan = {rbx_kind_of_scan(action, flags), action, data};
  rbx_scan_in_hook(listener->scan, scan, domain->id, &minor_scan_seen);
}

static void call(caml_timing_hook hook) {
  if (hook != NULL)
    hook();
}

static void domain_terminated(void) {
  call(previous_terminated);
  listener->domain_ends(Caml_state->id);
}

static void minor_begins(void) {
  call(previous_minor_begin);
  listener->gc_work_begins();
}

static void minor_ends(void) {
  listener->gc_work_ends();
  call(previous_minor_end);
}

/* A domain that waits at either end of a minor GC fills the time with major slices. */
static void slice_begins(void) {
  call(previous_slice_begin);
  listener->gc_work_begins();
}

static void slice_ends(void) {
  listener->gc_work_ends();
  call(previous_slice_end);
}

void rbx_runtime_listen(const struct rbx_runtime_listener *new_listener) {
  listener = new_listener;
  note_if_main(Caml_state);
  RBX_CHAIN_HOOK(caml_scan_roots_hook, previous_scan, scan_hook);
  RBX_CHAIN_HOOK(caml_domain_terminated_hook, previous_terminated, domain_terminated);
  if (new_listener->gc_work_begins != NULL) {
    /* Ends first, so that no beginning goes without its end. */
    RBX_CHAIN_HOOK(caml_minor_gc_end_hook, previous_minor_end, minor_ends);
    RBX_CHAIN_HOOK(caml_major_slice_end_hook, previous_slice_end, slice_ends);
    RBX_CHAIN_HOOK(caml_minor_gc_begin_hook, previous_minor_begin, minor_begins);
    RBX_CHAIN_HOOK(caml_major_slice_begin_hook, previous_slice_begin, slice_begins);
  }
}

enum rbx_lock rbx_lock_state(void) {
  return rbx_lock_may_be_held() ? RBX_LOCK_HELD_UNTIL_TOLD : RBX_LOCK_RELEASED;
}

void rbx_lock_claim(void) {}

bool rbx_domain_is_alone(void) { return caml_domain_alone(); }

struct request {
  void (*function)(void *);
  void *argument;
};

static void run_when_all_wait(caml_domain_state *domain, void *data, int count,
                              caml_domain_state **participants) {
  (void)domain;
  (void)count;
  RBX_ORDERED(data);
  rbx_wait_for_all_domains();
  if (participants[0] == Caml_state) {
    const struct request *request = data;
    RBX_ORDERED(data);
    request->function(request->argument);
    RBX_ORDERED(data);
  }
  rbx_wait_for_all_domains();
  RBX_ORDERED(data);
}

void rbx_stop_the_world(void (*function)(void *), void *argument) {
  /* An attempt fails when another domain asked first, whose request has then been served. */
  while (!caml_try_run_on_all_domains(run_when_all_wait, &(struct request){function, argument},
                                      NULL)) {
  }
}

static void weigh(void *words, value v, volatile value *slot) {
  (void)slot;
  *(uint64_t *)words += rbx_block_words(v);
}

struct rbx_scan rbx_weighing_scan(uint64_t *words) {
  return (struct rbx_scan){RBX_SCAN_OTHER, weigh, words};
}

bool rbx_is_weighing(const struct rbx_scan *scan) { return scan->action == weigh; }

/* For waiting.ml: a scan that stops at one slot, while another thread makes a call. That thread
 * has a cancellation pending, and gets signals, which make a sleep fail with EINTR. */
#define CAML_INTERNALS
#include "../conformance/stubs/stubs.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include <caml/roots.h>
#include <caml/version.h>

#include "shared_calls.h"

#if OCAML_VERSION_MAJOR >= 5

struct trial {
  const value *held;
  value *slot;
  enum call call;
  long patience_ms;
  pthread_t thread;
  atomic_bool began, returned, ended;
  bool waited, errno_kept;
};

static void note_end(void *trial) { ((struct trial *)trial)->ended = true; }

static void *make_call(void *argument) {
  struct trial *trial = argument;
  pthread_cleanup_push(note_end, trial);
  pthread_cancel(pthread_self());
  trial->began = true;
  errno = EDOM;
  call_from_here(trial->call, trial->slot, Val_unit);
  trial->errno_kept = errno == EDOM;
  trial->returned = true;
  pthread_cleanup_pop(true);
  return NULL;
}

static long milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void stop_at_slot(void *data, value v, volatile value *slot) {
  const struct timespec moment = {.tv_nsec = 100000};
  struct trial *trial = data;
  if (slot != trial->held)
    return;
  if (pthread_create(&trial->thread, NULL, make_call, trial) != 0)
    abort();
  while (!trial->began)
    nanosleep(&moment, NULL);
  for (long end = milliseconds() + trial->patience_ms; !trial->ended && milliseconds() < end;) {
    pthread_kill(trial->thread, SIGUSR2);
    nanosleep(&moment, NULL);
  }
  trial->waited = !trial->returned;
}

static void ignore_signal(int number) {}
static void *do_nothing(void *argument) { return argument; }

STUB(during_scan, value held, value call, value slot, value patience_ms) {
  struct trial trial = {.held = (value *)Long_val(held),
                        .slot = (value *)Long_val(slot),
                        .call = Int_val(call),
                        .patience_ms = Long_val(patience_ms)};
  /* A scan takes no lock in a process that has only ever had one thread. */
  if (pthread_create(&trial.thread, NULL, do_nothing, NULL) != 0)
    abort();
  pthread_join(trial.thread, NULL);
  sigaction(SIGUSR2, &(struct sigaction){.sa_handler = ignore_signal}, NULL);
  atomic_load (&caml_scan_roots_hook)(stop_at_slot, 0, &trial, Caml_state);
  if (!trial.began)
    abort();
  pthread_join(trial.thread, NULL);

  value outcome = caml_alloc_small(3, 0);
  Field(outcome, 0) = Val_bool(trial.waited);
  Field(outcome, 1) = Val_bool(trial.errno_kept);
  Field(outcome, 2) = Val_bool(trial.returned);
  return outcome;
}

#else
STUB(during_scan, value held, value call, value slot, value patience_ms) { abort(); }
#endif

/* Setup, teardown, status and errors. */
#include "core/strategy.h"

#include <errno.h>

#include "boxroot.h"
#include "core/census.h"
#include "core/lifecycle.h"
#include "core/registry.h"
#include "core/scan.h"
#include "runtime/rival.h"

extern inline value const *boxroot_get_ref(boxroot root);
extern inline value boxroot_get(boxroot root);

static _Atomic int life_stage = BOXROOT_NOT_SETUP; /* written under the registry's lock */

/* The thread stays suspended for good: its domain's last finalisers defer their deletes. */
static void domain_ends(int domain) {
  rbx_thread_suspend();
  rbx_registry_orphan(domain);
}

static void listen_to_runtime(void) {
  static struct rbx_runtime_listener listener = {
      .scan = rbx_scan_domain,
      .domain_ends = domain_ends,
      .lock_released = rbx_thread_forget_store,
  };
  if (rbx_strategy.runtime_visits != RBX_VISITS_NEVER) {
    listener.gc_work_begins = rbx_thread_suspend;
    listener.gc_work_ends = rbx_thread_resume;
  }
  rbx_runtime_listen(&listener);
}

static bool caller_is_allowed(void) {
  return rbx_lock_state() != RBX_LOCK_RELEASED && rbx_thread.suspensions == 0;
}

static bool refuse(void) {
  errno = EPERM;
  return false;
}

bool boxroot_setup(void) {
  if (rbx_setup_gives_way())
    return rbx_rival.setup();
  if (!caller_is_allowed())
    return refuse();
  rbx_registry_lock();
  if (life_stage == BOXROOT_NOT_SETUP)
    listen_to_runtime();
  if (life_stage == BOXROOT_TORE_DOWN)
    for (struct rbx_store *store = rbx_registry_stores(); store != NULL; store = store->next)
      store->open = true;
  life_stage = BOXROOT_RUNNING;
  rbx_registry_unlock();
  return true;
}

void boxroot_setup_systhreads(void) { boxroot_setup(); }

bool rbx_enter(void) {
  if (life_stage == BOXROOT_NOT_SETUP)
    return boxroot_setup();
  if (life_stage != BOXROOT_RUNNING || !caller_is_allowed())
    return refuse();
  rbx_lock_claim();
  return true;
}

/* Scans go on afterwards, over empty stores. They give back what the runtime could still see. */
void boxroot_teardown(void) {
  if (rbx_gives_way()) {
    rbx_rival.teardown();
    return;
  }
  rbx_registry_lock();
  if (life_stage == BOXROOT_RUNNING) {
    for (struct rbx_store *store = rbx_registry_stores(); store != NULL; store = store->next) {
      RBX_ORDERED(store);
      store->open = false;
      rbx_strategy_abandon(store, rbx_census_of(store).live_slots);
      store->census_sample = rbx_census_of(store);
      RBX_ORDERED(store);
    }
    life_stage = BOXROOT_TORE_DOWN;
  }
  rbx_registry_unlock();
}

int boxroot_status(void) { return rbx_status_gives_way() ? rbx_rival.status() : life_stage; }

const char *boxroot_error_string(void) {
  if (life_stage == BOXROOT_TORE_DOWN)
    return "boxroot_teardown has been called; call boxroot_setup to start again";
  switch (errno) {
  case ENOMEM: return "out of memory";
  case EPERM: return "called without the runtime lock, or from within the garbage collector";
  default: return "no error";
  }
}

const struct boxroot_description *boxroot_describe(void) { return &rbx_strategy.description; }

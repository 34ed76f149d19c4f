#include "core/registry.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/census.h"
#include "core/counters.h"
#include "core/strategy.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct rbx_store *stores;
static struct rbx_store *_Atomic orphans;
/* Atomic because a domain's id passes to a new domain as soon as it has ended. */
RBX_INTERNAL_DEFINITION struct rbx_store *_Atomic rbx_stores_by_domain[RBX_MAX_DOMAINS];

void rbx_registry_lock(void) { pthread_mutex_lock(&mutex); }
void rbx_registry_unlock(void) { pthread_mutex_unlock(&mutex); }

struct rbx_store *rbx_registry_stores(void) {
  return stores;
}

struct rbx_store *rbx_registry_orphans(void) {
  return orphans;
}

static struct rbx_store *new_store(void) {
  struct rbx_store *store = aligned_alloc(alignof(struct rbx_store), rbx_store_size);
  if (store == NULL)
    return NULL;
  memset(store, 0, rbx_store_size);
  rbx_strategy_init(store);
  store->open = true;
  store->next = stores;
  stores = store;
  return store;
}

struct rbx_store *rbx_registry_attach(int domain) {
  rbx_registry_lock();
  struct rbx_store *store = orphans;
  if (store != NULL) {
    RBX_ORDERED(store);
    orphans = store->next_orphan;
    rbx_counters_retire(store);
  } else {
    store = new_store();
  }
  rbx_stores_by_domain[domain] = store;
  rbx_registry_unlock();
  return store;
}

/* All under the lock, as another domain may be tearing down. */
void rbx_registry_orphan(int domain) {
  rbx_registry_lock();
  rbx_counters_retire_domain(domain);
  struct rbx_store *store = atomic_exchange(&rbx_stores_by_domain[domain], NULL);
  if (store != NULL) {
    rbx_store_reclaim(store);
    store->census_sample = rbx_census_of(store);
    rbx_counters_retire(store);
    store->next_orphan = orphans;
    orphans = store;
  }
  rbx_registry_unlock();
}

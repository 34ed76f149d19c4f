/* Which domain has which store. Everything here needs the runtime lock. */
#ifndef RBX_REGISTRY_H
#define RBX_REGISTRY_H

#include "core/store.h"

/* Guards the lists below. Never held across a visit, where a finaliser may run; never taken by a
 * thread without the runtime lock, so a fork finds it free. */
RBX_INTERNAL void rbx_registry_lock(void);
RBX_INTERNAL void rbx_registry_unlock(void);

/* Under the registry's lock: every store, linked by `next`. */
RBX_INTERNAL struct rbx_store *rbx_registry_stores(void);

/* From a scan, during which no domain ends or adopts: the orphans, linked by `next_orphan`. */
RBX_INTERNAL struct rbx_store *rbx_registry_orphans(void);

RBX_INTERNAL struct rbx_store *_Atomic rbx_stores_by_domain[RBX_MAX_DOMAINS];

/* From that domain: its store, or NULL. */
static inline struct rbx_store *rbx_registry_find(int domain) {
  return rbx_stores_by_domain[domain];
}

/* From that domain's program, never from a finaliser: adopts or makes a store. NULL if memory is
 * short. */
RBX_INTERNAL struct rbx_store *rbx_registry_attach(int domain);

/* From that domain, as it ends. */
RBX_INTERNAL void rbx_registry_orphan(int domain);

#endif

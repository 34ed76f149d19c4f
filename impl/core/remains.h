/* What teardown leaves of an arena that still had roots. Deleting such a stale root reads its
 * pool's header, so the addresses stay mapped until the last of those deletes. */
#ifndef RBX_REMAINS_H
#define RBX_REMAINS_H

#include "core/store.h"

struct rbx_remains;

/* At teardown. Room for that many mappings of one size, which are unmapped after `holds` releases.
 * NULL if memory is short: the next two then do nothing, and the mappings stay for good. */
RBX_INTERNAL struct rbx_remains *rbx_remains_new(size_t mappings, size_t mapping_size,
                                                 uint64_t holds);
RBX_INTERNAL void rbx_remains_add(struct rbx_remains *remains, char *mapping);

/* Any thread. */
RBX_INTERNAL void rbx_remains_release(struct rbx_remains *remains);

/* Any thread: releases the remains that hold this stale root. */
RBX_INTERNAL void rbx_remains_delete(const value *slot);

#endif

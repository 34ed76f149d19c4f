/* Writes the events of a trace, if the driver asked for one. Any thread may call these. */
#ifndef PROFILER_RECORDER_H
#define PROFILER_RECORDER_H

#include "journal/journal.h"
#include "runtime/runtime.h"
#include "trace/trace.h"

/* A call that the runtime ignores, such as a second registration, is no event. A removal is
 * recorded before it happens, since its address may be used again at once. */
void record_create(enum root_kind, const void *root, value);
void record_modify(enum root_kind, const void *root, const void *root_afterwards, value);
void record_remove(enum root_kind, const void *root);

void record_collection(enum trace_action);

#endif

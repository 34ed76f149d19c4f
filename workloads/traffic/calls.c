/* Makes a trace's calls. Each value holds a number, which is checked when its root lets go of it.
 */
#include <assert.h>
#include <caml/alloc.h>
#include <caml/memory.h>
#include <stdlib.h>
#include <sys/param.h>

#include "collector.h"
#include "probe/checked.h"
#include "probe/outcome.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

struct root {
  value *slot;   /* NULL unless it is live */
  value *holder; /* stands for the C object that the root belongs to, and serves the next one too */
  int32_t number;
  enum trace_kind kind;
};

static struct trace trace;

/* Holders keep the runtime's roots as far apart as in the program, which decides what a scan of
 * them costs. The spacing also had the runtime's node for the root in it. Their sizes vary, as a
 * program's objects do, since the processor would fetch evenly spaced ones ahead. */
static value *new_holder(void) {
  enum { NODE_AND_HEADERS = 48 };
  size_t mean = MAX(trace.header.profile.spacing, NODE_AND_HEADERS + sizeof(value));
  mean -= NODE_AND_HEADERS;
  return caml_stat_alloc(sizeof(value) + (size_t)random() % (2 * (mean - sizeof(value)) + 1));
}

/* With the runtime's functions, a root of boxroot.h becomes a generational one. */
static void create(struct root *root, value v, bool uses_runtime) {
  if (root->holder == NULL)
    root->holder = new_holder();
  if (!uses_runtime) {
    root->slot = (value *)checked_create(v);
    *root->holder = (value)root->slot;
    return;
  }
  root->slot = root->holder;
  *root->slot = v;
  if (root->kind == TRACE_PLAIN)
    caml_register_global_root(root->slot);
  else
    caml_register_generational_global_root(root->slot);
}

static void modify(struct root *root, value v, bool uses_runtime) {
  if (!uses_runtime)
    root->slot = (value *)checked_modify((boxroot)root->slot, v);
  else if (root->kind == TRACE_PLAIN)
    *root->slot = v;
  else
    caml_modify_generational_global_root(root->slot, v);
}

static void delete_root(struct root *root, bool uses_runtime) {
  if (!uses_runtime)
    boxroot_delete((boxroot)root->slot);
  else if (root->kind == TRACE_PLAIN)
    caml_remove_global_root(root->slot);
  else
    caml_remove_generational_global_root(root->slot);
  root->slot = NULL;
}

static int32_t number_in(value v) {
  if (Is_block(v))
    v = Field(v, 0);
  return (int32_t)Long_val(v);
}

static uint64_t add_to_checksum(uint64_t checksum, const struct root *root) {
  assert(root->slot != NULL); /* trace_open has checked each call */
  if (number_in(*root->slot) != root->number)
    outcome_fail("a root reads back as %d, not %d", number_in(*root->slot), root->number);
  return checksum * 31 + (uint32_t)root->number;
}

/* Gives the number of old values that the trace can hold at once. */
value replay_open(value path) {
  const char *fault = trace_open(String_val(path), &trace);
  if (fault != NULL)
    outcome_refuse("cannot replay %s: %s", String_val(path), fault);
  struct trace_profile profile = trace.header.profile;
  outcome_add_fact("recorded_time", "s", (double)profile.processor_nanoseconds / 1e9);
  outcome_add_fact("recorded_root_time", "s", (double)profile.root_nanoseconds / 1e9);
  return Val_long(MIN(trace.old_values, trace.root_numbers));
}

/* Leaves no value young, and no cycle half done. */
value replay_settle(value unit) {
  collector_take(&(struct collector){.minors_owed = 1}, TRACE_MAJOR_CYCLE);
  return unit;
}

value replay_calls(value unit) {
  (void)unit;
  return Val_long(trace.counts[TRACE_CREATE] + trace.counts[TRACE_MODIFY] +
                  trace.counts[TRACE_REMOVE]);
}

/* After `most_young` new values since a collection, the last is used again, so that the minor heap
 * never asks for a collection of its own. Gives the checksum. */
value replay_run(value old_values, value most_young, value with_runtime) {
  CAMLparam1(old_values);
  CAMLlocal1(young);
  struct root *roots = calloc(trace.root_numbers + 1, sizeof *roots);
  if (roots == NULL)
    outcome_fail("no memory for the trace's roots");
  bool uses_runtime = Bool_val(with_runtime);
  struct collector collector = {0};
  uint64_t checksum = trace.header.digest;
  long young_count = 0, serial = 0;

  struct trace_event event;
  while (trace_read(&trace.events, &event)) {
    if (event.action > TRACE_REMOVE) {
      young = Val_unit;
      young_count = 0;
      collector_take(&collector, event.action);
      continue;
    }
    if (collector.minors_owed > 0)
      collector_catch_up(&collector);
    struct root *root = &roots[event.root];
    if (event.action != TRACE_CREATE)
      checksum = add_to_checksum(checksum, root);
    if (event.action == TRACE_REMOVE) {
      delete_root(root, uses_runtime);
      continue;
    }

    value v = Val_long(++serial);
    if (event.age == TRACE_OLD) {
      v = Field(old_values, event.root % Wosize_val(old_values));
    } else if (event.age == TRACE_YOUNG) {
      if (young_count++ < Long_val(most_young)) {
        young = caml_alloc_small(1, 0);
        Field(young, 0) = v;
      }
      v = young;
    }
    root->number = number_in(v);
    if (event.action == TRACE_CREATE) {
      root->kind = event.kind;
      create(root, v, uses_runtime);
    } else {
      modify(root, v, uses_runtime);
    }
  }
  collector_catch_up(&collector);

  /* The recorded program left these too. */
  for (struct root *root = roots; root < roots + trace.root_numbers; root++)
    if (root->slot != NULL)
      checksum = add_to_checksum(checksum, root);
  free(roots);
  CAMLreturn(Val_long(checksum >> 2));
}

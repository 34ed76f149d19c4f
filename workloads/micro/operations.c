/* The loops of micro. None allocates in the OCaml heap, so no collection falls within one. */
#include <caml/memory.h>
#include <caml/mlvalues.h>

#include "probe/checked.h"
#include "probe/clock.h"
#include "probe/probe.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum { MAX_BATCH = 10000 }; /* as in main.ml */
enum operation { CREATE, GET, MODIFY, DELETE, NOTHING };

static boxroot roots[MAX_BATCH];

/* Makes the compiler produce the value, and forget what it knows of memory. */
#define USE(x) __asm__ volatile("" : : "r"(x) : "memory")

ALWAYS_INLINE void perform(enum operation operation, size_t i, value values) {
  switch (operation) {
  case CREATE: roots[i] = checked_create(Field(values, i)); break;
  case GET: USE(boxroot_get(roots[i])); break;
  case MODIFY: roots[i] = checked_modify(roots[i], Field(values, i)); break;
  case DELETE: boxroot_delete(roots[i]); break;
  case NOTHING: break;
  }
}

ALWAYS_INLINE uint64_t time_all(enum operation operation, value order, value values) {
  size_t count = Wosize_val(order);
  uint64_t begin = clock_now();
  for (size_t i = 0; i < count; i++)
    perform(operation, Long_val(Field(order, i)), values);
  return clock_now() - begin;
}

ALWAYS_INLINE uint64_t time_each(enum operation operation, value order, value values,
                                 struct histogram *histogram) {
  uint64_t total = 0;
  for (size_t i = 0; i < Wosize_val(order); i++) {
    size_t index = Long_val(Field(order, i));
    uint64_t begin = clock_now();
    perform(operation, index, values);
    uint64_t duration = clock_now() - begin;
    probe_record(histogram, duration);
    total += duration;
  }
  return total;
}

/* Applies the operation to the roots of the batch in that order, and gives the time taken. With a
 * histogram, each is timed on its own. Every operation gets loops of its own, free of the switch.
 */
value micro_time(value operation, value order, value values, value histogram) {
#define CASE(name)                                                                                 \
  case name:                                                                                       \
    return Val_long(Is_some(histogram)                                                             \
                        ? time_each(name, order, values, histogram_of_value(Some_val(histogram)))  \
                        : time_all(name, order, values))
  switch ((enum operation)Int_val(operation)) {
    CASE(CREATE);
    CASE(GET);
    CASE(MODIFY);
    CASE(DELETE);
    CASE(NOTHING);
  }
#undef CASE
  __builtin_unreachable();
}

value micro_read(value index) { return boxroot_get(roots[Long_val(index)]); }

value micro_create_and_delete(value v, value count) {
  for (long left = Long_val(count); left > 0; left--) {
    boxroot root = checked_create(v);
    USE(root);
    boxroot_delete(root);
  }
  return Val_unit;
}

/* Each slot has a block of its own, as in most bindings. Gives the time taken. */
value micro_register_and_remove(value values, value order, value batches) {
  static value *slots[MAX_BATCH];
  size_t count = Wosize_val(order);
  for (size_t i = 0; i < count; i++) {
    slots[i] = caml_stat_alloc(sizeof(value));
    *slots[i] = Field(values, i);
  }
  uint64_t begin = clock_now();
  for (long left = Long_val(batches); left > 0; left--) {
    for (size_t i = 0; i < count; i++)
      caml_register_generational_global_root(slots[i]);
    for (size_t i = 0; i < count; i++)
      caml_remove_generational_global_root(slots[Long_val(Field(order, i))]);
  }
  uint64_t duration = clock_now() - begin;
  for (size_t i = 0; i < count; i++)
    caml_stat_free(slots[i]);
  return Val_long(duration);
}

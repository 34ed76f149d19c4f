/* boxroot_stats.h, for support/stats.ml. Figures are arrays of integers, with -1 for one that is
 * not measured. */
#include "stubs.h"

#include <boxroot_stats.h>
#include <stdio.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static value integers(const uint64_t *figures, size_t count) {
  value array = caml_alloc(count, 0);
  for (size_t i = 0; i < count; i++)
    Store_field(array, i, Val_long(figures[i]));
  return array;
}

static value copy_text(const char *text) { return caml_copy_string(text ? text : ""); }

STUB(described, value field) {
  const struct boxroot_description *it = boxroot_describe();
  const char *fields[] = {it->name, it->major_scan, it->single_threaded, it->aborts_without_memory,
                          it->keeps_memory};
  return copy_text(fields[Int_val(field)]);
}

STUB(counter_table, value unit) {
#define ROW(name, unit, combine, builds) #name " " #combine "\n"
  return caml_copy_string(BOXROOT_COUNTERS(ROW));
}

static value of_stats(const struct boxroot_stats *stats) {
#define FIGURE(name, unit, combine, builds) stats->name,
  uint64_t figures[] = {BOXROOT_COUNTERS(FIGURE)};
  return integers(figures, LENGTH(figures));
}

static struct boxroot_stats to_stats(value array) {
  struct boxroot_stats stats;
  size_t i = 0;
#define READ(name, unit, combine, builds)                                                          \
  stats.name = Long_val(Field(array, i));                                                          \
  i++;
  BOXROOT_COUNTERS(READ)
  return stats;
}

STUB(stats, value of_all_domains) {
  struct boxroot_stats stats;
  (Bool_val(of_all_domains) ? boxroot_stats_total : boxroot_stats_domain)(&stats);
  return of_stats(&stats);
}

STUB(stats_combine, value adding, value total, value part) {
  struct boxroot_stats result = to_stats(total), operand = to_stats(part);
  (Bool_val(adding) ? boxroot_stats_add : boxroot_stats_remove)(&result, &operand);
  return of_stats(&result);
}

STUB(print_stats, value unit) {
  boxroot_print_stats();
  return Val_bool(fflush(stdout) == 0);
}

/* A record of the figures and then `last`. */
static value record(const uint64_t *figures, size_t count, value last) {
  CAMLparam1(last);
  CAMLlocal1(result);
  result = caml_alloc_tuple(count + 1);
  for (size_t i = 0; i < count; i++)
    Store_field(result, i, Val_long(figures[i]));
  Store_field(result, count, last);
  CAMLreturn(result);
}

static value of_class(const struct boxroot_census_class *it) {
  uint64_t figures[] = {it->current_pools, it->partial_pools, it->full_pools, it->empty_pools,
                        it->live_slots,    it->slots,         it->bytes};
  return record(figures, LENGTH(figures), integers(it->occupancy, LENGTH(it->occupancy)));
}

STUB(census, value form) {
  CAMLparam0();
  CAMLlocal2(classes, class);
  struct boxroot_census census;
  boxroot_census_take(&census, Int_val(form));
  size_t count = 0;
  while (count < BOXROOT_CENSUS_CLASSES && census.classes[count].name)
    count++;
  classes = caml_alloc(count, 0);
  for (size_t i = 0; i < count; i++) {
    class = of_class(&census.classes[i]);
    Store_field(classes, i, class);
  }
  uint64_t figures[] = {census.exact, census.live_slots, census.bytes, census.bytes_mapped,
                        census.rooted_words};
  CAMLreturn(record(figures, LENGTH(figures), classes));
}

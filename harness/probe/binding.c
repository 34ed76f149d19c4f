/* The externals of the OCaml library in ocaml/. Native code only. */
#include <boxroot_stats.h>
#include <caml/alloc.h>
#include <caml/mlvalues.h>

#include "heap_layout.h"
#include "outcome.h"
#include "probe.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#define UNIT(call) ((call), Val_unit)

value ml_use_json(value unit) { return UNIT(outcome_use_json()); }
value ml_fail(value cause) { outcome_fail("%s", String_val(cause)); }
value ml_refuse(value cause) { outcome_refuse("%s", String_val(cause)); }
value ml_skip(value reason) { outcome_skip(String_val(reason)); }

value ml_succeed(value checksum, value operations) {
  return UNIT(outcome_succeed(Unsigned_long_val(checksum), Long_val(operations)));
}

value ml_strategy_name(value unit) {
  const char *name = boxroot_describe()->name;
  return caml_copy_string(name ? name : "");
}

value ml_strategy_single_threaded(value unit) {
  const char *reason = boxroot_describe()->single_threaded;
  return reason ? caml_alloc_some(caml_copy_string(reason)) : Val_none;
}

value ml_now(value unit) { return Val_long(probe_now()); }

value ml_words_per_block(value fields) {
  return caml_copy_double(heap_words_per_block(Long_val(fields)));
}

value ml_start(value trace, value census_each_cycle) {
  const char *path = Is_some(trace) ? String_val(Some_val(trace)) : NULL;
  return UNIT(probe_start(path, Bool_val(census_each_cycle)));
}

value ml_is_instrumented(value unit) { return Val_bool(probe_is_instrumented); }
value ml_restart(value unit) { return UNIT(probe_restart()); }
value ml_collection_ends(value unit) { return UNIT(probe_explicit_collection_ends()); }
value ml_alarm_rings(value unit) { return UNIT(probe_alarm_rings()); }
value ml_domain_ends(value unit) { return UNIT(probe_domain_ends()); }
value ml_census(value unit) { return UNIT(probe_census()); }

value ml_collection_begins(value major) {
  return UNIT(probe_explicit_collection_begins(Bool_val(major)));
}

value ml_metric(value name, value unit, value amount) {
  return UNIT(probe_metric(String_val(name), String_val(unit), Double_val(amount)));
}

value ml_histogram(value name) { return value_of_histogram(probe_histogram(String_val(name))); }

value ml_record(value histogram, value nanoseconds) {
  return UNIT(probe_record(histogram_of_value(histogram), Long_val(nanoseconds)));
}

value ml_series(value name, value x, value x_unit, value unit, value coordinates) {
  struct series series = {String_val(name), String_val(x), String_val(x_unit), String_val(unit)};
  size_t count = Wosize_val(coordinates) / (2 * Double_wosize);
  return UNIT(probe_series(series, (const struct point *)coordinates, count));
}

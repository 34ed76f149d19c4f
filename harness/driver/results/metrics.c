#include "driver/results/metrics.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"

const struct metric_set metric_sets[] = {
    [SET_GC] = {"gc",
                "Collections, and time running and stopped",
                {"minor_collections", "major_collections", "forced_major_collections", "elapsed",
                 "running_time", "stopped_time"}},
    [SET_HEAP] = {"heap",
                  "Memory and the OCaml heap",
                  {"peak_memory", "top_heap_words", "heap_words", "peak_live_words", "live_words",
                   "fragment_words", "minor_words", "promoted_words", "major_words"}},
    [SET_SCANS] = {"scans",
                   "Pauses by kind, and the root scan's share",
                   {"pause_minor_max", "root_scan_minor_max", "root_scan_minor_mean",
                    "pause_major_max", "root_scan_major_max", "root_scan_major_mean",
                    "root_scan_share"}},
    [SET_COUNTERS] = {"counters",
                      "The strategies' own counters",
                      {"creates", "deletes", "modifies", "deferred_deletes", "minor_slots_scanned",
                       "major_slots_scanned", "young_hits", "ring_operations", "pools_peak"}},
    [SET_STORE] = {"store",
                   "The root store",
                   {"live_roots", "root_bytes", "peak_root_bytes", "bytes_per_root", "occupancy",
                    "rooted_words"}},
    [SET_OVERHEAD] = {"space",
                      "Worst-case space overhead",
                      {"worst_overhead", "space_overhead", "top_heap_words", "root_bytes"}},
    [SET_MICRO] = {"operations",
                   "Mean cost of one operation, from batches",
                   {"create_mean", "get_mean", "modify_mean", "delete_mean", "clock_cost"}},
};

static const struct {
  const char *metric, *title;
  bool is_share;
} words[] = {
    {"ns_per_operation", "time an operation", false},
    {"instructions_per_operation", "instructions an operation", false},
    {"throughput", "operations a second", false},
    {"cpu_time", "CPU time", false},
    {"peak_memory", "peak memory", false},
    {"minor_collections", "minor collections", false},
    {"major_collections", "major collections", false},
    {"forced_major_collections", "forced major collections", false},
    {"elapsed", "time elapsed", false},
    {"running_time", "time running", false},
    {"stopped_time", "time stopped", false},
    {"pause_p99", "p99 pause", false},
    {"pause_max", "worst pause", false},
    {"pause_minor_max", "worst minor pause", false},
    {"pause_major_max", "worst major pause", false},
    {"latency_p999", "p99.9 latency", false},
    {"latency_max", "worst latency", false},
    {"root_scan_minor_mean", "mean minor root scan", false},
    {"root_scan_minor_max", "worst minor root scan", false},
    {"root_scan_major_mean", "mean major root scan", false},
    {"root_scan_major_max", "worst major root scan", false},
    {"root_scan_share", "root scans ÷ time stopped", true},
    {"root_bytes", "size of the root store", false},
    {"bytes_per_root", "bytes a root", false},
    {"occupancy", "occupancy", true},
    {"worst_overhead", "worst (top heap − live) ÷ live", true},
    {"space_overhead", "configured space_overhead", true},
    {"create_mean", "mean cost of create", false},
    {"get_mean", "mean cost of get", false},
    {"modify_mean", "mean cost of modify", false},
    {"delete_mean", "mean cost of delete", false},
    {"clock_cost", "the clock's own cost", false},
};

static size_t place_of(const char *metric) {
  size_t i = 0;
  while (i < COUNT_OF(words) && !same(words[i].metric, metric))
    i++;
  return i;
}

const char *metric_title(const char *metric) {
  size_t i = place_of(metric);
  return i < COUNT_OF(words) ? words[i].title : metric;
}

const char *metric_unit(const struct run *run, const char *metric) {
  size_t i = place_of(metric);
  const struct metric *known = run_metric(run, metric);
  return i < COUNT_OF(words) && words[i].is_share ? "share" : known ? known->unit : "";
}

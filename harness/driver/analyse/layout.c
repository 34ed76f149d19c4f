/* How reports show what the driver and the probe measure. Each table ends with an empty row. */
#include "driver/analyse/analysis.h"

#define PAUSES "GC pauses"
#define COUNTERS "Collections and counters"
#define MEMORY "Memory and the census"

const struct metric_set metric_sets[] = {
    {"cost", .timed = true,
     .metrics = "time time_more_than instructions cpu_time throughput ns_per_operation "
                "instructions_per_operation"},
    /* Of the recorded program, and so the same for every strategy. savings.c tells them. */
    {"recording", .timed = true, .metrics = "recorded_time recorded_root_time"},
    {"cpu", "CPU time", .tabled = true, .timed = true, .metrics = "user_time system_time"},
    {"shares", "Shares of the processor's time", .tabled = true,
     .metrics =
         "share_calls share_minor_scan share_major_scan share_other_gc share_program share_kernel"},
    {"hardware", "Hardware counters", .tabled = true, .timed = true, .metrics = "perf_*"},
    {"gc", "Collections, and time running and stopped", COUNTERS, true,
     .metrics = "minor_collections major_collections forced_major_collections elapsed running_time "
                "stopped_time absent_share"},
    {"heap", "Memory and the OCaml heap", MEMORY, true,
     .metrics = "peak_memory top_heap_words heap_words peak_live_words live_words fragment_words "
                "minor_words promoted_words major_words"},
    {"scans", "Pauses by kind, and the root scan's share", PAUSES, true,
     .metrics = "pause_minor_max root_scan_minor_max root_scan_minor_mean pause_major_max "
                "root_scan_major_max root_scan_major_mean root_scan_share"},
    {"counters", "The strategies' own counters", COUNTERS, true,
     .metrics = "creates deletes modifies deferred_deletes minor_slots_scanned major_slots_scanned "
                "young_hits ring_operations pools_peak"},
    {"store", "The root store", MEMORY, true,
     .metrics = "live_roots root_bytes peak_root_bytes bytes_per_root occupancy rooted_words"},
    {"domains", "Counters of the first domains", COUNTERS,
     .metrics = "domain[0-3]_creates domain[0-3]_deletes domain[0-3]_deferred_deletes"},
    {"class", "Census by class of pool", .tabled = true, .prefix = "census_",
     .metrics = "current_pools partial_pools full_pools empty_pools live_slots bytes occupancy"},
    {"domain", "Counters by domain", .tabled = true, .prefix = "domain",
     .metrics =
         "creates deletes modifies deferred_deletes minor_slots_scanned major_slots_scanned"},
    {"only in summary.csv",
     .metrics = "observed_minor_collections observed_major_collections compactions peak_domains "
                "peak_heap_words minor_scans major_scans minor_scan_time major_scan_time "
                "minor_scan_peak major_scan_peak pools_allocated pools_freed pools_live "
                "chunks_allocated chunks_freed chunks_live chunks_peak censuses census_time "
                "root_bytes_mapped domain[0-9]*_*"},
    {0}};

const struct metric_description metric_looks[] = {
    {"ns_per_operation", "time an operation", "", ""},
    {"instructions_per_operation", "instructions an operation", "", ""},
    {"throughput", "operations a second", "", "higher"},
    {"cpu_time", "CPU time", "", ""},
    {"share_calls", "calls on roots", "share", ""},
    {"share_minor_scan", "minor root scans", "share", ""},
    {"share_major_scan", "major root scans", "share", ""},
    {"share_other_gc", "the rest of the GC", "share", ""},
    {"share_program", "the program", "share", ""},
    {"share_kernel", "the kernel", "share", ""},
    {"elapsed", "time elapsed", "", ""},
    {"running_time", "time running", "", ""},
    {"stopped_time", "time stopped", "", ""},
    {"absent_share", "time without a processor", "share", ""},
    {"pause_p50", "median pause", "", ""},
    {"pause_p99", "p99 pause", "", ""},
    {"pause_max", "worst pause", "", ""},
    {"pause_minor_max", "worst minor pause", "", ""},
    {"pause_major_max", "worst major pause", "", ""},
    {"root_scan_minor_mean", "mean minor root scan", "", ""},
    {"root_scan_minor_max", "worst minor root scan", "", ""},
    {"root_scan_major_mean", "mean major root scan", "", ""},
    {"root_scan_major_max", "worst major root scan", "", ""},
    {"root_scan_share", "root scans ÷ time stopped", "share", ""},
    {"root_bytes", "size of the root store", "", ""},
    {"bytes_per_root", "bytes a root", "", ""},
    {"occupancy", "occupancy", "share", "higher"},
    {0}};

const struct curve_look histogram_looks[] = {
    {"pause", "GC pauses", PAUSES, "pause", .may_not_happen = true},
    {"pause_minor", "minor GC pauses", PAUSES, "pause", .may_not_happen = true},
    {"pause_major", "major GC pauses", PAUSES, "pause", .may_not_happen = true},
    {"pause_domain*", "GC pauses of one domain", PAUSES, .label = "pause"},
    {"root_scan_minor", "minor root scans", PAUSES, .label = "scan"},
    {"root_scan_major", "major root scans", PAUSES, .label = "scan"},
    {0}};

const struct curve_look series_looks[] = {
    {"mmu", "minimum mutator utilisation, higher is better", PAUSES, "least share spent running",
     .unit = "share", .log = true},
    {"occupancy", "occupancy of the root store at each major cycle", MEMORY, "live slots ÷ slots",
     .unit = "share"},
    {"bytes_per_root", "bytes a root at each major cycle", MEMORY, .label = "bytes a live root"},
    /* A strategy without pools counts millions of nodes, so the counts become shares. */
    {"occupancy_histogram", "share of pools by occupancy", MEMORY, "full", .bins = 5},
    {0}};

const struct tag tags[] = {
    {"",
     "ratio time instructions throughput pause_max pause_p99 stopped_time root_scan_minor_mean "
     "root_scan_major_max minor_collections major_collections peak_memory bytes_per_root occupancy",
     "pause",
     "pause-density pause_minor pause_minor-density pause_major pause_major-density mmu scans gc "
     "counters heap occupancy bytes_per_root occupancy_histogram domains pause_domain0 "
     "pause_domain1"},
    {"*", "pause_max root_scan_major_max bytes_per_root", "pause", "pause-density mmu scans gc"},
    {"pauses", "ratio", "", ""},
    {"throughput", "throughput", "", "domains pause_domain0 pause_domain1"},
    {"census", "", "occupancy bytes_per_root occupancy_histogram", ""},
    {0}};

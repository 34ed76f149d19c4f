/* The listener that fills the histograms of pauses and root scans. */
#include "histogram/histogram.h"
#include "listener.h"
#include "measurements.h"

static struct histogram *all_pauses, *pauses_by_kind[2], *scans_by_kind[2];
static struct histogram *pauses_by_domain[MAX_DOMAINS];
static const char *const kind_names[2] = {"minor", "major"};

static void start_up(uint64_t time) {
  all_pauses = probe_histogram("pause");
  for (int major = 0; major < 2; major++)
    pauses_by_kind[major] = probe_histogram(NAME("pause_%s", kind_names[major]));
  for (int major = 0; major < 2; major++)
    scans_by_kind[major] = probe_histogram(NAME("root_scan_%s", kind_names[major]));
}

static void roots_scanned(int domain, struct interval scan, bool major) {
  histogram_record(scans_by_kind[major], scan.end - scan.begin);
}

static void program_resumes(int domain, struct interval pause, struct work work) {
  if (!pauses_by_domain[domain])
    pauses_by_domain[domain] = probe_histogram(NAME("pause_domain%d", domain));
  histogram_record(pauses_by_domain[domain], pause.end - pause.begin);
  histogram_record(all_pauses, pause.end - pause.begin);
  if (work.minor > 0)
    histogram_record(pauses_by_kind[0], work.minor);
  if (work.major > 0)
    histogram_record(pauses_by_kind[1], work.major);
}

static void shut_down(uint64_t time) {
  uint64_t scan_time = 0;
  for (int major = 0; major < 2; major++) {
    const struct histogram *scans = scans_by_kind[major];
    if (scans->count == 0)
      continue;
    scan_time += scans->sum;
    probe_metric(NAME("root_scan_%s_mean", kind_names[major]), "ns", histogram_mean(scans));
    probe_metric(NAME("root_scan_%s_max", kind_names[major]), "ns", (double)scans->max);
  }
  if (scan_time)
    report_quotient("root_scan_share", "ratio", scan_time, all_pauses->sum);
  /* With one domain, its histogram would only repeat that of all pauses. */
  if (pauses_by_domain[0] && pauses_by_domain[0]->count == all_pauses->count)
    *pauses_by_domain[0] = (struct histogram){0};
}

const struct listener pause_histograms = {
    .start_up = start_up,
    .roots_scanned = roots_scanned,
    .program_resumes = program_resumes,
    .shut_down = shut_down,
};

#include "driver/analyse/analysis.h"

static struct estimate control_ratio(const struct run *run, const struct run_case *c) {
  return judged_ratio(case_cell(c, CONTROL), case_cell(c, c->baseline), cost_metric(run));
}

double case_noise(const struct run *run, const struct run_case *c) {
  struct estimate ratio = control_ratio(run, c);
  if (!has_interval(ratio))
    return NAN;
  return fmax(ratio.high - 1, 1 - ratio.low);
}

static int noisiest_first(const void *a, const void *b, void *run) {
  double x = case_noise(run, *(const struct run_case *const *)a);
  double y = case_noise(run, *(const struct run_case *const *)b);
  return (x < y) - (x > y);
}

struct noise noise_of(const struct run *run) {
  struct noise noise = {.stray = NAN};
  double *widths = allocate(run->plan.case_count, sizeof *widths);
  size_t judged = 0;
  for (size_t i = 0; i < run->plan.case_count; i++) {
    const struct run_case *c = &run->plan.cases[i];
    struct estimate ratio = control_ratio(run, c);
    noise.stray = fmax(noise.stray, fabs(ratio.value - 1));
    if (has_interval(ratio))
      widths[judged++] = half_width(ratio);
    if (case_noise(run, c) > NOISY_CASE)
      *PUSH(noise.noisy.cases, noise.noisy.count) = c;
  }
  noise.typical = median_estimate(widths, judged, USUAL_RISK).value;
  if (noise.noisy.count > 1)
    qsort_r(noise.noisy.cases, noise.noisy.count, sizeof(void *), noisiest_first, (void *)run);
  return noise;
}

bool is_too_noisy(const struct run *run, const struct run_case *c) {
  return half_width(control_ratio(run, c)) > QUIET_RUN && noise_of(run).typical > QUIET_RUN;
}

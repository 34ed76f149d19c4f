#include "driver/results/wording.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"

/* Units from the smallest up, each 1,000 times the last; `factor` converts to the smallest. */
static const struct scale {
  const char *unit;
  double factor;
  const char *names[5];
} scales[] = {
    {"s", 1e9, {" ns", " µs", " ms", " s"}},
    {"ns", 1, {" ns", " µs", " ms", " s"}},
    {"bytes", 1, {" B", " kB", " MB", " GB", " TB"}},
    {"1/s", 1, {"/s", " k/s", " M/s", " G/s"}},
    {"share", 100, {"%"}},
    {"ratio", 1, {""}},
    {NULL, 1, {"", " k", " M", " G", " T"}},
};

static const char *scaled(double value, const char *unit, bool round_number) {
  if (isnan(value))
    return "";
  const struct scale *scale = scales;
  while (scale->unit && !same(scale->unit, unit))
    scale++;
  if (value == 0)
    return "0";
  value *= scale->factor;
  if (!scale->unit && fabs(value) < 10000 && value == round(value))
    return format("%.0f", value);
  size_t step = 0;
  for (; fabs(value) >= 999.5 && step + 1 < COUNT_OF(scale->names) && scale->names[step + 1];
       step++)
    value /= 1000;
  double size = fabs(value);
  if (round_number || size < 0.1 || size >= 1e6)
    return format("%.*g%s", round_number ? 6 : 2, value, scale->names[step]);
  return format("%.*f%s", size < 9.995 ? 2 : size < 99.95 ? 1 : 0, value, scale->names[step]);
}

const char *quantity(double value, const char *unit) { return scaled(value, unit, false); }
const char *round_quantity(double value, const char *unit) { return scaled(value, unit, true); }

const char *estimate_text(struct estimate estimate, const char *unit) {
  const char *value = quantity(estimate.value, unit);
  return isnan(estimate.low) ? value
                             : format("%s [%s, %s]", value, quantity(estimate.low, unit),
                                      quantity(estimate.high, unit));
}

const char *ratio_text(struct estimate ratio) {
  double gap = fmax(ratio.low - 1, 1 - ratio.high);
  if (gap > 0 && gap < 0.005) {
    int decimals = gap < 0.0005 ? 4 : 3;
    return format("%.*f [%.*f, %.*f]", decimals, ratio.value, decimals, ratio.low, decimals,
                  ratio.high);
  }
  return estimate_text(ratio, "ratio");
}

const char *cost_ratio_text(struct estimate ratio, const char *metric) {
  return ratio.n && same(metric, "instructions") ? format("%.3f", ratio.value) : ratio_text(ratio);
}

const char *ratio_reading(struct estimate ratio, const char *more, const char *less) {
  return isnan(ratio.low) ? "too few rounds"
         : ratio.low > 1  ? more
         : ratio.high < 1 ? less
                          : "no measurable difference";
}

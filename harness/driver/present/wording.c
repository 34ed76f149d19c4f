#include "driver/present/present.h"

/* Units from the smallest up, each 1,000 times the last; `factor` converts to the smallest. */
static const struct scale {
  const char *unit;
  double factor;
  const char *names[5];
} scales[] = {
    {"s", 1e9, {" ns", " µs", " ms", " s"}},
    {"ms", 1e6, {" ns", " µs", " ms", " s"}},
    {"us", 1e3, {" ns", " µs", " ms", " s"}},
    {"ns", 1, {" ns", " µs", " ms", " s"}},
    {"bytes", 1, {" B", " kB", " MB", " GB", " TB"}},
    {"1/s", 1, {"/s", " k/s", " M/s", " G/s"}},
    {"share", 100, {"%"}},
    {"ratio", 1, {""}},
    {NULL, 1, {"", " k", " M", " G", " T"}},
};

static const struct scale *scale_of(const char *unit) {
  const struct scale *scale = scales;
  while (scale->unit && !same(scale->unit, unit))
    scale++;
  return scale;
}

struct unit unit_for(double value, const char *unit) {
  const struct scale *scale = scale_of(unit);
  struct unit fit = {scale->factor, scale->names[0]};
  if (!scale->unit && fabs(value) < 10000 && value == round(value))
    return fit;
  for (size_t i = 1;
       fabs(value * fit.factor) >= 999.5 && i < COUNT_OF(scale->names) && scale->names[i]; i++)
    fit = (struct unit){fit.factor / 1000, scale->names[i]};
  return fit;
}

const char *quantity(double value, const char *unit) {
  if (isnan(value))
    return "";
  if (value == 0)
    return "0";
  struct unit fit = unit_for(value, unit);
  bool is_count = !scale_of(unit)->unit && fit.factor == 1 && value == round(value);
  double scaled = value * fit.factor, size = fabs(scaled);
  if (size < 0.1 || size >= 1e6)
    return format("%.2g%s", scaled, fit.name);
  int decimals = 2;
  if (is_count || size >= 99.95)
    decimals = 0;
  else if (size >= 9.995)
    decimals = 1;
  return format("%.*f%s", decimals, scaled, fit.name);
}

double sort_key(double value, const char *unit) { return value * scale_of(unit)->factor; }

const char *with_unit(const char *title, const char *unit) {
  if (scale_of(unit)->unit || same(unit, "count") || strstr(title, unit))
    return title;
  return format("%s (%s)", title, unit);
}

double quoted_value(struct estimate estimate) {
  if (isinf(estimate.high) && isfinite(estimate.low))
    return estimate.low;
  if (isinf(estimate.low) && isfinite(estimate.high))
    return estimate.high;
  return estimate.value;
}

const char *estimate_text(struct estimate estimate, const char *unit) {
  const char *value = quantity(quoted_value(estimate), unit);
  if (is_bound(estimate))
    return format("%s than %s", isinf(estimate.high) ? "more" : "less", value);
  if (isnan(estimate.low))
    return value;
  return format("%s [%s, %s]", value, quantity(estimate.low, unit), quantity(estimate.high, unit));
}

const char *ratio_text(struct estimate ratio, const char *metric) {
  double gap = fmax(ratio.low - 1, 1 - ratio.high);
  if (ratio.n && same(metric, pass_names[PASS_INSTRUCTIONS]))
    return format("%.3f", ratio.value);
  if (has_interval(ratio) && gap > 0 && gap < 0.005) {
    int decimals = gap < 0.0005 ? 4 : 3;
    return format("%.*f [%.*f, %.*f]", decimals, ratio.value, decimals, ratio.low, decimals,
                  ratio.high);
  }
  return estimate_text(ratio, "ratio");
}

const char *ratio_reading(struct estimate ratio, const char *more, const char *less) {
  if (isnan(ratio.low) || isnan(ratio.high))
    return "too few rounds";
  if (ratio.low > 1)
    return more;
  if (ratio.high < 1)
    return less;
  return is_bound(ratio) ? "stopped" : "no measurable difference";
}

const char *scale_text(const struct analysis *analysis, const struct ranking *ranking) {
  struct measure measure = measure_of(analysis, ranking->of, ranking->metric);
  return ranking->paired ? format("%s ÷ %s", measure.title, ranking->of->baseline)
                         : with_unit(measure.title, measure.unit);
}

const char *strategy_text(const struct cell *cell) {
  return format("%s%s", cell->strategy,
                fails_conformance(cell->run, cell->strategy) ? FAILING_MARK : "");
}

static const char *side_text(struct side side) {
  return format("%s%s%s", side.strategy, *side.ocaml ? "@" : "", side.ocaml);
}

const char *ruling_text(const struct claim *claim, const struct ruling *ruling) {
  const struct test *test = ruling->test;
  const char *text = format("%s ÷ %s %s %g", side_text(test->over), side_text(test->under),
                            test->below ? "below" : "above", test->bound);
  if (!same(claim->metric, "time"))
    text = format("%s of %s", claim->metric, text);
  return *ruling->subject ? format("%s: %s", ruling->subject, text) : text;
}

#include "driver/present/present.h"

#include "driver/base/text.h"

#include <string.h>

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

static const char *scaled(double value, const char *unit, bool round_number) {
  const struct scale *scale = scale_of(unit);
  if (isnan(value) || value == 0)
    return value == 0 ? "0" : "";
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
double sort_key(double value, const char *unit) { return value * scale_of(unit)->factor; }

const char *with_unit(const char *title, const char *unit) {
  return scale_of(unit)->unit || same(unit, "count") || strstr(title, unit)
             ? title
             : format("%s (%s)", title, unit);
}

const char *estimate_text(struct estimate estimate, const char *unit) {
  const char *value = quantity(estimate.value, unit);
  if (is_bound(estimate))
    return format("%s than %s", isinf(estimate.high) ? "more" : "less", value);
  return isnan(estimate.low) ? value
                             : format("%s [%s, %s]", value, quantity(estimate.low, unit),
                                      quantity(estimate.high, unit));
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
  return isnan(ratio.low) || isnan(ratio.high) ? "too few rounds"
         : ratio.low > 1                       ? more
         : ratio.high < 1                      ? less
         : is_bound(ratio)                     ? "stopped"
                                               : "no measurable difference";
}

static const char *side_text(struct side side) {
  return format("%s%s%s", side.strategy, *side.ocaml ? "@" : "", side.ocaml);
}

const char *ruling_text(const struct claim *claim, const struct ruling *ruling) {
  const struct test *test = ruling->test;
  return format("%s%s%s%s ÷ %s %s %g", ruling->subject, *ruling->subject ? ": " : "",
                same(claim->metric, "time") ? "" : format("%s of ", claim->metric),
                side_text(test->over), side_text(test->under), test->below ? "below" : "above",
                test->bound);
}

const char *printable(const char *text) {
  unsigned char *clean = (unsigned char *)copy(one_line(as_utf8(text)));
  for (unsigned char *c = clean; *c; c++)
    if (c[0] == 0xc2 && c[1] < 0xa0)
      c[1] = 0xa0; /* a C1 control becomes a blank */
    else if (c[0] == 0xef && c[1] == 0xbf && c[2] > 0xbd)
      c[2] = 0xbd; /* U+FFFE and U+FFFF become U+FFFD */
  return (const char *)clean;
}

/* How many bytes the first characters take. */
static int bytes_of(const char *text, int characters) {
  int bytes = 0;
  while (text[bytes] && ((text[bytes] & 0xc0) == 0x80 || characters-- > 0))
    bytes++;
  return bytes;
}

const char *shortened(const char *text, int most) {
  return text_width(text) <= most ? text : format("%.*s…", bytes_of(text, most - 1), text);
}

void wrap(struct list *lines, const char *paragraph, int columns) {
  while (*paragraph) {
    int length = bytes_of(paragraph, columns);
    const char *space = paragraph[length] ? memrchr(paragraph, ' ', length + 1) : NULL;
    if (space && space > paragraph)
      length = (int)(space - paragraph);
    list_add_format(lines, "%.*s", length, paragraph);
    paragraph += length + (paragraph[length] == ' ');
  }
}

#include "driver/present/figures/figures.h"

#include "driver/base/text.h"

static void add_tick(struct chart_axis *axis, double place, const char *label) {
  if (axis->tick_count < MAX_TICKS && place >= axis->min && place <= axis->max)
    axis->ticks[axis->tick_count++] = (struct tick){place, label};
}

static void add_number(struct chart_axis *axis, double place) {
  add_tick(axis, place, round_quantity(place, axis->unit));
}

static void add_linear_ticks(struct chart_axis *axis, double most) {
  double least = (axis->max - axis->min) / most, step = pow(10, floor(log10(least)));
  step *= least > 5 * step ? 10 : least > 2 * step ? 5 : least > step ? 2 : 1;
  for (int i = 0; i < MAX_TICKS; i++)
    add_number(axis, (ceil(axis->min / step) + i) * step);
}

static void add_log_ticks(struct chart_axis *axis, double most) {
  double decades = log10(axis->max / axis->min);
  if (decades < 0.7) {
    add_linear_ticks(axis, most * 0.75);
    if (same(axis->unit, "ratio") && (axis->tick_count == 0 || axis->ticks[0].place > 1.01))
      add_number(axis, 1);
    return;
  }
  int stride = (int)ceil(decades / most);
  for (int power = (int)floor(log10(axis->min)); pow(10, power) <= axis->max; power++) {
    if (power % stride == 0)
      add_number(axis, pow(10, power));
    if (3.3 * decades <= most) {
      add_number(axis, 2 * pow(10, power));
      add_number(axis, 5 * pow(10, power));
    } else if (2 * decades <= most) {
      add_number(axis, 3 * pow(10, power));
    }
  }
}

static void add_percentile_ticks(struct chart_axis *axis, double most) {
  int stride = (int)ceil(log10(axis->max) / most);
  add_tick(axis, 1, "0");
  if (1.2 * log10(axis->max) <= most)
    add_tick(axis, 2, "50");
  /* A long label at the very end would leave the page. */
  for (int nines = stride; nines < 13 && nines < 0.97 * log10(axis->max); nines += stride)
    add_tick(axis, pow(10, nines), format("%.13g", 100 - pow(10, 2 - nines)));
}

static void choose_range(struct chart_axis *axis, const double *values, size_t count,
                         double log_from) {
  size_t first = 0;
  while (axis->scale == SCALE_LOG && first < count && values[first] <= 0)
    first++;
  double least = first < count ? values[first] : 0,
         greatest = first < count ? values[count - 1] : 1;
  axis->log = least > 0 && axis->scale != SCALE_LINEAR &&
              (axis->scale == SCALE_LOG || greatest >= log_from * least);
  double margin = axis->log ? fmax(1.05, pow(greatest / least, 0.04))
                            : fmax(0.04 * (greatest - least), 1e-3 * fabs(greatest));
  axis->min = axis->log ? least / margin : least - (margin > 0 ? margin : 1);
  axis->max = axis->log ? greatest * margin : greatest + (margin > 0 ? margin : 1);
  axis->tick_count = 0;
}

void axis_fit(struct chart_axis *axis, const double *values, size_t count, double pixels,
              double room) {
  choose_range(axis, values, count, 20);
  if (!axis->log && (count == 0 || values[0] >= 0)) {
    axis->min = 0;
    axis->max = axis->limit                      ? axis->limit
                : count && values[count - 1] > 0 ? 1.06 * values[count - 1]
                                                 : 1;
  }
  double most = fmin(fmax(2, pixels / room), 12);
  void (*add_ticks)(struct chart_axis *, double) = same(axis->unit, "percentile")
                                                       ? add_percentile_ticks
                                                   : axis->log ? add_log_ticks
                                                               : add_linear_ticks;
  /* One tick gives no scale, so a second is worth some crowding. */
  for (int tries = 0; tries < 4 && axis->tick_count < 2; tries++) {
    axis->tick_count = 0;
    add_ticks(axis, most * pow(1.5, tries));
  }
}

void axis_fit_setting(struct chart_axis *axis, const double *values, size_t count, double pixels) {
  enum { CHARACTER_PIXELS = 8 };
  choose_range(axis, values, count, 8);
  double free_from = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    double value = values[i];
    double at = pixels * (axis->log ? log(value / axis->min) / log(axis->max / axis->min)
                                    : (value - axis->min) / (axis->max - axis->min));
    const char *label = value >= 10000 && fmod(value, 1000) == 0 ? round_quantity(value, "count")
                                                                 : format("%.10g", value);
    double half = CHARACTER_PIXELS * (text_width(label) + 1) / 2.0;
    if (at - half >= free_from) {
      add_tick(axis, value, label);
      free_from = at + fmax(half, pixels / MAX_TICKS);
    }
  }
}

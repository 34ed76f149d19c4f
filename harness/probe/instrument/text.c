/* The measurements of a run, for a person to read. */
#include <math.h>
#include <string.h>

#include "histogram/histogram.h"
#include "measurements.h"

enum { NAME_WIDTH = 32, SERIES_COLUMNS = 10 };

/* A percentile is quoted only with this many samples beyond it. */
enum { MIN_SAMPLES_BEYOND = 10 };

static const char *text_of(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static void print_duration(int width, double nanoseconds) {
  static const char *const units[] = {"ns", "us", "ms", "s"};
  int unit = 0;
  for (; unit < 3 && fabs(nanoseconds) >= 999.5; unit++)
    nanoseconds /= 1000;
  printf("%*.3g %-2s", width, nanoseconds, units[unit]);
}

static void print_metric(const char *name, const json_t *metric) {
  const char *unit = text_of(metric, "unit");
  const json_t *amount = json_object_get(metric, "value");
  printf("%-*s", NAME_WIDTH, name);
  if (strcmp(unit, "ns") == 0) {
    print_duration(14, json_number_value(amount));
  } else {
    printf("%14.*f", json_is_integer(amount) ? 0 : 4, json_number_value(amount));
    if (strcmp(unit, "count") != 0 && strcmp(unit, "ratio") != 0)
      printf(" %s", unit);
  }
  putchar('\n');
}

static void print_histogram(const char *name, const json_t *json) {
  static const int per_mille[] = {500, 990, 999};
  static struct histogram histogram;
  histogram_from_json(&histogram, json);
  printf("%-20s%10ju", name, (uintmax_t)histogram.count);
  for (size_t i = 0; i < sizeof per_mille / sizeof *per_mille; i++) {
    if (histogram.count * (1000 - per_mille[i]) / 1000 >= MIN_SAMPLES_BEYOND)
      print_duration(8, (double)histogram_percentile(&histogram, per_mille[i] / 10.0));
    else
      printf("%11s", "-");
  }
  print_duration(8, (double)histogram.max);
  putchar('\n');
}

static void print_series(const char *name, const json_t *series) {
  const json_t *points = json_object_get(series, "points");
  size_t count = json_array_size(points), shown = count < SERIES_COLUMNS ? count : SERIES_COLUMNS;
  printf("\n%s", name);
  for (int axis = 0; axis < 2; axis++) {
    printf("\n  %-20s", axis ? text_of(series, "unit")
                             : NAME("%s (%s)", text_of(series, "x"), text_of(series, "x_unit")));
    for (size_t i = 0; i < shown; i++) {
      const json_t *point = json_array_get(points, i ? i * (count - 1) / (shown - 1) : 0);
      printf(" %8.3g", json_number_value(json_array_get(point, axis)));
    }
  }
  putchar('\n');
}

void probe_print_text(const json_t *result) {
  const char *name;
  json_t *figure, *histograms = json_object_get(result, "histograms");
  putchar('\n');
  json_object_foreach (json_object_get(result, "notes"), name, figure)
    printf("%-*s%14s\n", NAME_WIDTH, name, json_string_value(figure));
  json_object_foreach (json_object_get(result, "metrics"), name, figure)
    print_metric(name, figure);
  if (json_object_size(histograms))
    printf("\n%30s%11s%11s%11s%11s\n", "count", "p50", "p99", "p99.9", "max");
  json_object_foreach (histograms, name, figure)
    print_histogram(name, figure);
  json_object_foreach (json_object_get(result, "series"), name, figure)
    print_series(name, figure);
}

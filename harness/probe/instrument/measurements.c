#include "measurements.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "histogram/histogram.h"
#include "probe/outcome.h"

enum { MAX_POINTS = 200 };

struct named_histogram {
  char name[MAX_NAME];
  struct histogram histogram;
};

static json_t *sections;
static struct named_histogram **histograms;
static size_t histogram_count;

void *resize(void *items, size_t count, size_t size) {
  items = realloc(items, count * size);
  if (!items)
    outcome_fail("the probe is out of memory");
  return items;
}

void *room_for_one_more(void *items, size_t count, size_t size) {
  bool full = (count & (count - 1)) == 0; /* the capacity is a power of two */
  return full ? resize(items, count ? 2 * count : 1, size) : items;
}

const char *format_name(char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(name, MAX_NAME, format, arguments);
  va_end(arguments);
  return name;
}

static void add(const char *section, const char *name, json_t *figure) {
  if (!sections)
    sections = json_pack("{s{} s{} s{} s{}}", "metrics", "histograms", "series", "notes");
  if (json_object_set_new(json_object_get(sections, section), name, figure) != 0)
    outcome_fail("one of the %s is not finite, or its text is not UTF-8", section);
}

static json_t *number(double amount) {
  bool whole = amount > -1e18 && amount < 1e18 && amount == (double)(json_int_t)amount;
  return whole ? json_integer((json_int_t)amount) : json_real(amount);
}

void probe_metric(const char *name, const char *unit, double amount) {
  add("metrics", name, json_pack("{ss so}", "unit", unit, "value", number(amount)));
}

void report_quotient(const char *name, const char *unit, uint64_t dividend, uint64_t divisor) {
  if (divisor)
    probe_metric(name, unit, (double)dividend / (double)divisor);
}

/* getrusage would count the parent's memory from before the exec. */
void report_peak_memory(void) {
  FILE *status = fopen("/proc/self/status", "r");
  if (!status)
    return;
  static const char key[] = "VmHWM:";
  for (char line[256]; fgets(line, sizeof line, status);)
    if (strncmp(line, key, strlen(key)) == 0)
      probe_metric("peak_memory", "bytes", 1024 * strtod(line + strlen(key), NULL));
  fclose(status);
}

void report_note(const char *name, const char *text) { add("notes", name, json_string(text)); }

struct histogram *probe_histogram(const char *name) {
  struct named_histogram *named = resize(NULL, 1, sizeof *named);
  format_name(named->name, "%s", name);
  named->histogram = (struct histogram){0};
  histograms = room_for_one_more(histograms, histogram_count, sizeof(void *));
  histograms[histogram_count++] = named;
  return &named->histogram;
}

void probe_record(struct histogram *histogram, uint64_t nanoseconds) {
  histogram_record(histogram, nanoseconds);
}

/* A long series is thinned evenly, and keeps both ends. */
void probe_series(struct series series, const struct point *points, size_t count) {
  if (count == 0)
    return;
  json_t *kept = json_array();
  for (size_t i = 0; i < count && i < MAX_POINTS; i++) {
    struct point point = points[count <= MAX_POINTS ? i : i * (count - 1) / (MAX_POINTS - 1)];
    json_array_append_new(kept, json_pack("[oo]", number(point.x), number(point.y)));
  }
  add("series", series.name,
      json_pack("{ss ss ss so}", "x", series.x, "x_unit", series.x_unit, "unit", series.unit,
                "points", kept));
}

void measurements_collect(json_t *result) {
  for (size_t i = 0; i < histogram_count; i++) {
    if (histograms[i]->histogram.count)
      add("histograms", histograms[i]->name, histogram_to_json(&histograms[i]->histogram));
    free(histograms[i]);
  }
  histogram_count = 0;
  json_object_update_new(result, sections);
  sections = NULL;
}

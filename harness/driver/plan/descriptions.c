#include "driver/plan/plan.h"

#define RECORD struct strategy
const struct shape strategy_shape = {
    SHAPE(FIELD(NAME, name), FIELD(TEXT, about), FIELD(TEXT, family), FIELD(TEXT, colour),
          FIELD(TEXT, marker), FIELD(INTEGER, rank), FIELD(FLAG, registers_nothing),
          FIELD(FLAG, yardstick), FIELD(FLAG, only_if_listed))};
#undef RECORD

#define RECORD struct metric_description
static const struct shape metric_shape = {
    SHAPE(FIELD(NAME, name), FIELD(TEXT, label), FIELD(TEXT, unit), FIELD(TEXT, better))};
#undef RECORD

#define RECORD struct workload
const struct shape workload_shape = {SHAPE(
    FIELD(NAME, name), FIELD(TEXT, about), FIELD(TEXT, baseline), FIELD(WORDS, figures),
    FIELD(WORDS, headline), FIELD(WORDS, domains), FIELD(FLAG, interleave),
    ARRAY("metrics", metrics, metric_count, &metric_shape), PAIRS("program", facts, fact_count))};
#undef RECORD

static struct sections sections_if_any(const char *path) {
  return file_exists(path) ? read_sections(path) : (struct sections){0};
}

/* Names may come from a stored run, and only plain ones become paths. */
static const char *in_tree(const char *before, const char *name, const char *after_it) {
  const char *home = home_if_any();
  if (!home || !made_of(name, LETTERS DIGITS "_-"))
    return "/dev/null";
  return format("%s/%s%s%s", home, before, name, after_it);
}

struct strategy strategy_read(const char *name) {
  const char *path = in_tree("impl/strategies/", name, "/strategy.ini");
  if (!file_exists(path))
    path = in_tree("harness/probe/roots/", name, ".ini");
  struct sections file = sections_if_any(path);
  struct strategy strategy = {.name = name};
  record_from_section(&strategy_shape, &strategy, &(struct section){0});
  for (size_t i = 0; i < file.count; i++) {
    if (strcasecmp(file.items[i].name, "strategy") != 0)
      die("%s: expected [strategy]", file.items[i].where);
    record_from_section(&strategy_shape, &strategy, &file.items[i]);
    /* In an INI file, a '#' would start a comment. */
    const struct entry *colour = section_entry(&file.items[i], "colour");
    if (colour && (strlen(colour->value) != 6 || !made_of(colour->value, DIGITS "abcdefABCDEF")))
      die("%s: a colour is six hexadecimal digits without a '#', such as 0072b2", colour->where);
  }
  if (*strategy.colour)
    strategy.colour = format("#%s", strategy.colour);
  return strategy;
}

static void read_metric(struct workload *workload, const struct section *section) {
  struct metric_description *metric = PUSH(workload->metrics, workload->metric_count);
  metric->name = section_subject(section, "metric");
  if (!metric->name)
    die("%s: expected [workload] or [metric NAME], or [program]; cases belong in cases.ini",
        section->where);
  record_from_section(&metric_shape, metric, section);
  struct list ways = LIST("lower", "higher");
  if (*metric->better)
    require_known(section_entry(section, "better")->where, "way", metric->better, &ways);
}

struct workload workload_read(const char *name, const char *folder) {
  struct workload workload = {.name = name,
                              .folder = folder ? folder : in_tree("workloads/", name, ""),
                              .is_outside = folder != NULL,
                              .strategies = "all",
                              .stop_after = "never"};
  struct sections file = sections_if_any(format("%s/workload.ini", workload.folder));
  record_from_section(&workload_shape, &workload, &(struct section){0});
  for (size_t i = 0; i < file.count; i++)
    if (strcasecmp(file.items[i].name, "workload") == 0)
      record_from_section(&workload_shape, &workload, &file.items[i]);
    else if (strcasecmp(file.items[i].name, "program") == 0)
      workload.program = &file.items[i];
    else
      read_metric(&workload, &file.items[i]);
  return workload;
}

const char *workload_fact(const struct workload *workload, const char *key) {
  const char *fact = pair_value(workload->facts, workload->fact_count, key);
  return fact ? fact : "";
}

/* The tables of each case. */
#include "driver/report/sections.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/metrics.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <string.h>

static void add_median(struct table *table, const struct cell *cell, const char *metric) {
  double value = cell_median(cell, metric).value;
  table_number(table, quantity(value, metric_unit(cell->run, metric)), value);
}

/* With spaces for underscores, a long heading can wrap. */
static void add_column(struct table *table, const char *name) {
  struct list words = list_split(name, "_");
  list_add(&table->columns, list_join(&words, " "));
}

static void write_cost(struct document *document, const struct run *run, const struct run_case *c) {
  if (!(c->rounds[PASS_TIME] > 0) && !(c->rounds[PASS_INSTRUCTIONS] > 0))
    return;
  bool timed = same(pass_names[run->plan.metric], "time");
  const char *each = timed ? "ns_per_operation" : "instructions_per_operation";
  struct table table = {
      .columns = LIST("strategy", "rounds", format("%s [95%%]", pass_names[run->plan.metric]),
                      "an operation", format("÷ %s [95%%]", c->baseline), "reading")};
  const struct cell *baseline = case_cell(c, c->baseline);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct estimate cost = cell_median(cell, pass_names[run->plan.metric]);
    struct estimate ratio =
        cell == baseline ? NO_ESTIMATE : baseline_ratio(c, cell, pass_names[run->plan.metric]);
    table_word(&table, cell->strategy);
    table_number(&table, format("%zu", cost.n), (double)cost.n);
    table_number(&table, estimate_text(cost, metric_unit(run, pass_names[run->plan.metric])),
                 cost.value);
    add_median(&table, cell, each);
    if (cell == baseline && cost.n)
      table_number(&table, "1", 1);
    else
      table_number(&table, cost_ratio_text(ratio, pass_names[run->plan.metric]), ratio.value);
    table_word(&table, !cost.n            ? cell_absence(cell)
                       : cell == baseline ? "the baseline"
                       : !ratio.n
                           ? "no baseline"
                           : ratio_reading(judged_ratio(cell, baseline), timed ? "slower" : "more",
                                           timed ? "faster" : "fewer"));
  }
  document_table(document, &table);
}

/* A column for each of the metrics that the case has. Frees the list. */
static void write_metrics(struct document *document, const struct run_case *c, const char *caption,
                          struct list metrics) {
  struct table table = {.caption = caption, .columns = LIST("strategy")};
  struct list present = {0};
  for (size_t i = 0; i < metrics.count; i++)
    if (case_has(c, metrics.items[i])) {
      list_add(&present, metrics.items[i]);
      add_column(&table, metric_title(metrics.items[i]));
    }
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    bool any = false;
    for (size_t i = 0; i < present.count; i++)
      any |= cell_median(cell, present.items[i]).n > 0;
    if (any)
      table_word(&table, cell->strategy);
    for (size_t i = 0; any && i < present.count; i++)
      add_median(&table, cell, present.items[i]);
  }
  document_table(document, &table);
}

static struct list metrics_with_prefix(const struct run *run, const char *prefix) {
  struct list metrics = {0};
  for (size_t i = 0; i < run->metric_count; i++)
    if (after(run->metrics[i].name, prefix))
      list_add(&metrics, run->metrics[i].name);
  return metrics;
}

/* Metrics named <prefix><part>_<field>: a row for each part of each strategy. */
struct breakdown {
  const char *caption, *prefix, *part;
  const char *fields[8]; /* up to NULL; a part has the first or nothing */
};

static const struct breakdown by_domain = {"Counters by domain",
                                           "domain",
                                           "domain",
                                           {"creates", "deletes", "modifies", "deferred_deletes",
                                            "minor_slots_scanned", "major_slots_scanned"}},
                              by_class = {"Census by class of pool",
                                          "census_",
                                          "class",
                                          {"current_pools", "partial_pools", "full_pools",
                                           "empty_pools", "live_slots", "bytes", "occupancy"}};

static void write_breakdown(struct document *document, const struct run *run,
                            const struct run_case *c, const struct breakdown *breakdown) {
  struct table table = {.caption = breakdown->caption,
                        .columns = LIST("strategy", breakdown->part)};
  struct list fields = list_of(breakdown->fields),
              metrics = metrics_with_prefix(run, breakdown->prefix);
  for (size_t i = 0; i < fields.count; i++)
    add_column(&table, fields.items[i]);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    for (size_t i = 0; i < metrics.count; i++) {
      const char *part = metrics.items[i] + strlen(breakdown->prefix);
      int length = (int)strlen(part) - (int)strlen(fields.items[0]) - 1;
      if (length < 1 || !same(part + length + 1, fields.items[0]) ||
          cell_median(cell, metrics.items[i]).n == 0)
        continue;
      table_word(&table, cell->strategy);
      table_word(&table, format("%.*s", length, part));
      for (size_t j = 0; j < fields.count; j++)
        add_median(&table, cell,
                   format("%s%.*s_%s", breakdown->prefix, length, part, fields.items[j]));
    }
  document_table(document, &table);
}

static void write_distributions(struct document *document, const struct run_case *c) {
  static const char *const figures[] = {"count", "p50", "p99", "p999", "max"};
  struct list names = {0};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    for (size_t i = 0; i < cell->distribution_count; i++)
      list_add_new(&names, cell->distributions[i].name);
  /* With one domain, its pauses are all the pauses. */
  if (!list_has(&names, "pause_domain1"))
    list_remove(&names, "pause_domain0");

  for (size_t i = 0; i < names.count; i++) {
    struct table table = {.caption = format("Distribution of %s", names.items[i]),
                          .columns = LIST("strategy", "samples", "p50", "p99", "p99.9", "max")};
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      if (!cell_distribution(cell, names.items[i]))
        continue;
      table_word(&table, cell->strategy);
      for (size_t j = 0; j < COUNT_OF(figures); j++) {
        double value = cell_median(cell, format("%s_%s", names.items[i], figures[j])).value;
        table_number(&table, isnan(value) ? "too few" : quantity(value, j ? "ns" : "count"), value);
      }
    }
    document_table(document, &table);
  }
}

/* A build parameter may change how a strategy scans, so this is said case by case. */
static void write_major_scan_note(struct document *document, const struct run_case *c) {
  struct list names = {0};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (cell->major_scan && same(cell->major_scan, "incremental"))
      list_add(&names, cell->strategy);
  if (names.count)
    document_paragraph(document, format("Incremental major scan: %s.", list_join(&names, ", ")));
}

static void write_case(struct document *document, const struct run *run, const struct run_case *c) {
  document_fold(document, case_name(run, c));
  if (*c->title)
    document_paragraph(document, c->title);
  bool which_host = run->hosts.count > 1 && c->host >= 0;
  document_paragraph(document, format("OCaml %s%s; %s.", c->ocaml,
                                      which_host ? format(" on %s", run->hosts.items[c->host]) : "",
                                      case_settings_text(c, NULL)));
  write_cost(document, run, c);
  write_metrics(document, c, "Hardware counters", metrics_with_prefix(run, "perf_"));
  for (int i = 0; i < SET_COUNT; i++)
    if (i != SET_OVERHEAD || case_has(c, metric_sets[i].metrics[0]))
      write_metrics(document, c, metric_sets[i].title, list_of(metric_sets[i].metrics));
  write_major_scan_note(document, c);
  write_breakdown(document, run, c, &by_class);
  if (case_has(c, "domain1_creates"))
    write_breakdown(document, run, c, &by_domain);
  write_distributions(document, c);
  document_unfold(document);
}

void write_case_tables(struct document *document, const struct run *run, bool everything) {
  enum { MOST_CASES = 100 };
  size_t count =
      everything || run->plan.case_count < MOST_CASES ? run->plan.case_count : MOST_CASES;
  document_paragraph(
      document,
      format(
          "Ratios are paired by round. Only the first table of a case comes from uninstrumented "
          "programs. An empty cell was not measured. A percentile needs %d samples beyond it, or "
          "it reads \"too few\". summary.csv has every metric of every case.%s",
          SAMPLES_BEYOND_PERCENTILE,
          count < run->plan.case_count
              ? format(" These are the first %zu cases of %zu: rootbench report --all shows all.",
                       count, run->plan.case_count)
              : ""));
  for (size_t i = 0; i < count; i++)
    write_case(document, run, &run->plan.cases[i]);
}

#include "driver/present/present.h"

/* A spreadsheet takes a field that starts with one of =+-@ for a formula, unless ' comes first. A
 * large run has over a million rows, hence the unlocked output. */
static void write_field(FILE *csv, const char *text) {
  bool formula = *text && strchr("=+-@\t\r", *text), quoted = strpbrk(text, ",\"\r\n");
  if (quoted)
    putc_unlocked('"', csv);
  if (formula)
    putc_unlocked('\'', csv);
  for (; *text; text++) {
    if (*text == '"')
      putc_unlocked('"', csv);
    putc_unlocked(*text, csv);
  }
  if (quoted)
    putc_unlocked('"', csv);
}

static void write_text(FILE *csv, const char *text) {
  write_field(csv, text);
  putc_unlocked(',', csv);
}

static void write_digits(FILE *csv, uint64_t number) {
  if (number >= 10)
    write_digits(csv, number / 10);
  putc_unlocked((int)('0' + number % 10), csv);
}

/* Whole numbers, which most are, keep every digit. */
static void write_number(FILE *csv, double number, int digits) {
  if (number >= 0 && number < 1e18 && (number >= 1e6 || number == floor(number)))
    write_digits(csv, llround(number));
  else if (isfinite(number))
    fprintf(csv, "%.*g", digits, number);
  putc_unlocked(',', csv);
}

/* A bound has only the end of its interval that holds. */
static void write_estimate(FILE *csv, struct estimate estimate, int digits) {
  write_number(csv, is_bound(estimate) ? NAN : estimate.value, digits);
  write_number(csv, estimate.low, digits);
  write_number(csv, estimate.high, digits);
}

static void write_place(FILE *csv, const struct cell *cell, const char *metric) {
  const struct run_case *c = cell->of;
  const char *const texts[] = {c->ocaml, c->workload, c->label, cell->strategy, metric};
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    write_text(csv, texts[i]);
}

/* Every setting of the run, in the order in which its cases first give them. */
static struct list settings_of(const struct plan *plan) {
  struct list settings = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    for (size_t i = 0; i < c->setting_count; i++)
      list_add_new(&settings, c->settings[i].key);
  return settings;
}

/* A setting that the case leaves at its default is empty. A negative number is no formula. */
static void write_settings(FILE *csv, const struct run_case *c, const struct list *settings) {
  for (size_t i = 0; i < settings->count; i++) {
    const char *value = case_setting(c, settings->items[i]);
    double number;
    putc_unlocked(',', csv);
    if (*value == '-' && read_number(value, &number))
      fputs_unlocked(value, csv);
    else
      write_field(csv, value);
  }
}

static void write_row(FILE *csv, const struct cell *cell, const char *metric, const char *unit,
                      enum status status, const struct list *settings) {
  struct estimate median = cell_median(cell, metric);
  write_place(csv, cell, metric);
  write_text(csv, unit);
  write_number(csv, (double)median.n, 0);
  write_estimate(csv, median, 7);
  write_estimate(csv, baseline_ratio(cell, metric), 6);
  fputs_unlocked(status_names[status], csv);
  write_settings(csv, cell->of, settings);
  putc_unlocked('\n', csv);
}

/* The metric of the observation, if it is the first of that metric; else NULL. */
static const struct metric *metric_starting(const struct cell *cell, size_t i) {
  const struct observation *all = cell->observations;
  return i == 0 || all[i].metric != all[i - 1].metric ? &cell->run->metrics[all[i].metric] : NULL;
}

static void write_cell(FILE *csv, const struct cell *cell, const struct list *settings) {
  /* A pass that gave nothing has one row, under its main metric, to say why. */
  static const char *const stands_for[PASS_COUNT][2] = {
      {"time", "s"}, {"instructions", "count"}, {"pause_max", "ns"}, {"share_calls", "ratio"}};
  enum status worst = cell_worst_status(cell);
  for (int pass = 0; pass < PASS_COUNT; pass++) {
    bool ran = cell->status[pass] != STATUS_NOT_RUN;
    bool expected = ran || case_rounds(cell->of, cell->strategy, pass) > 0;
    enum status status = cell->status[pass];
    if (worst == STATUS_FAILED || (!ran && worst != STATUS_OK))
      status = worst;
    if (expected && status != STATUS_OK)
      write_row(csv, cell, stands_for[pass][0], stands_for[pass][1], status, settings);
  }
  for (size_t i = 0; i < cell->observation_count; i++) {
    const struct metric *metric = metric_starting(cell, i);
    if (metric)
      write_row(csv, cell, metric->name, metric->unit, STATUS_OK, settings);
  }
}

static void write_against_first_compiler(FILE *csv, const struct cell *cell) {
  const struct cell *first = cell_on(cell, cell->run->compilers.items[0]);
  for (size_t i = 0; first && first != cell && i < cell->observation_count; i++) {
    const struct metric *metric = metric_starting(cell, i);
    struct estimate ratio = metric ? paired_ratio(cell, first, metric->name) : NO_ESTIMATE;
    if (!metric || ratio.n == 0 || cell->stopped || first->stopped)
      continue;
    write_place(csv, cell, metric->name);
    write_text(csv, first->of->ocaml);
    write_estimate(csv, ratio, 6);
    fprintf(csv, "%zu\n", ratio.n);
  }
}

void summary_write(const struct run *run, FILE *csv) {
  const struct plan *plan = &run->plan;
  struct list settings = settings_of(plan);
  fputs("ocaml,workload,case,strategy,metric,unit,n,median,ci_low,ci_high,ratio,ratio_low,"
        "ratio_high,status",
        csv);
  /* The prefix keeps a setting such as n apart from the column of that name. */
  for (size_t i = 0; i < settings.count; i++) {
    fputc(',', csv);
    write_field(csv, format("setting_%s", settings.items[i]));
  }
  fputc('\n', csv);
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    size_t mark = memory_mark();
    for (size_t i = 0; i < c->cell_count; i++)
      write_cell(csv, &c->cells[i], &settings);
    memory_release(mark);
  }
}

static void compilers_write(const struct plan *plan, FILE *csv) {
  fputs("ocaml,workload,case,strategy,metric,against,ratio,ratio_low,ratio_high,n\n", csv);
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    size_t mark = memory_mark();
    for (size_t i = 0; i < c->cell_count; i++)
      write_against_first_compiler(csv, &c->cells[i]);
    memory_release(mark);
  }
}

static void claims_write(const struct judgements *claims, FILE *csv) {
  fputs("ocaml,claim,test,ratio,ratio_low,ratio_high,bound,published,verdict\n", csv);
  for (size_t i = 0; i < claims->count; i++)
    for (const struct ruling *ruling = claims->items[i].rulings; ruling->test; ruling++) {
      write_text(csv, claims->items[i].ocaml);
      write_text(csv, claims->items[i].claim->name);
      write_text(csv, ruling_text(claims->items[i].claim, ruling));
      write_estimate(csv, ruling->ratio, 6);
      write_number(csv, ruling->test->bound, 15);
      write_number(csv, ruling->published, 6);
      fprintf(csv, "%s\n", verdict_names[ruling->verdict]);
    }
}

void csv_files_write(const struct analysis *analysis, const char *directory) {
  const struct run *run = analysis->run;
  const char *path = format("%s/summary.csv", directory);
  FILE *csv = output_open(path);
  summary_write(run, csv);
  output_close(csv, path);

  path = format("%s/claims.csv", directory);
  csv = output_open(path);
  claims_write(&analysis->claims, csv);
  output_close(csv, path);

  if (!compares_compilers(run))
    return;
  path = format("%s/compilers.csv", directory);
  csv = output_open(path);
  compilers_write(&run->plan, csv);
  output_close(csv, path);
}

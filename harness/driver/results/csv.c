/* Writes summary.csv. A large run has over a million rows, hence the unlocked output. */
#include "driver/results/summary.h"

#include "driver/base/memory.h"

#include <string.h>

/* A spreadsheet takes a field that starts with one of =+-@ for a formula, unless ' comes first. */
static void write_text(FILE *csv, const char *text) {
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
  else if (!isnan(number))
    fprintf(csv, "%.*g", digits, number);
  putc_unlocked(',', csv);
}

static void write_estimate(FILE *csv, struct estimate estimate, int digits) {
  write_number(csv, estimate.value, digits);
  write_number(csv, estimate.low, digits);
  write_number(csv, estimate.high, digits);
}

static void write_row(FILE *csv, const struct run_case *c, const struct cell *cell,
                      const char *metric, const char *unit, enum status status) {
  const char *const texts[] = {c->ocaml, c->workload, c->label, cell->strategy, metric, unit};
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    write_text(csv, texts[i]);
  struct estimate median = cell_median(cell, metric);
  write_number(csv, (double)median.n, 0);
  write_estimate(csv, median, 7);
  write_estimate(csv, baseline_ratio(c, cell, metric), 6);
  fputs_unlocked(status_names[status], csv);
  putc_unlocked('\n', csv);
}

static void write_cell(FILE *csv, const struct run_case *c, const struct cell *cell) {
  /* A pass that gave nothing has one row, under its main metric, to say why. */
  static const char *const stands_for[PASS_COUNT][2] = {
      {"time", "s"}, {"instructions", "count"}, {"pause_max", "ns"}};
  const struct run *run = cell->run;
  enum status worst = cell_worst_status(cell);
  for (int pass = 0; pass < PASS_COUNT; pass++) {
    bool ran = cell->status[pass] != STATUS_NOT_RUN;
    bool expected = ran || cell_is_planned(c, cell, pass);
    enum status status =
        worst == STATUS_FAILED || (!ran && worst != STATUS_OK) ? worst : cell->status[pass];
    if (expected && status != STATUS_OK)
      write_row(csv, c, cell, stands_for[pass][0], stands_for[pass][1], status);
  }
  for (size_t i = 0; i < cell->observation_count; i++)
    if (i == 0 || cell->observations[i].metric != cell->observations[i - 1].metric) {
      const struct metric *metric = &run->metrics[cell->observations[i].metric];
      write_row(csv, c, cell, metric->name, metric->unit, STATUS_OK);
    }
}

void summary_write(const struct run *run, FILE *csv) {
  fputs("ocaml,workload,case,strategy,metric,unit,n,median,ci_low,ci_high,ratio,ratio_low,"
        "ratio_high,status\n",
        csv);
  for (size_t i = 0; i < run->plan.case_count; i++)
    for (size_t j = 0; j < run->plan.cases[i].cell_count; j++)
      write_cell(csv, &run->plan.cases[i], &run->plan.cases[i].cells[j]);
}

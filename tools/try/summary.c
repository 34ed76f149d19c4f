/* summary.md: what the run of a user's program found, short enough to paste into a pull request. */
#include "try/verdict.h"

#include "driver/present/present.h"

enum { MOST_LINES = 20, LINES_AFTER_TABLE = 4 };

static const struct {
  const char *name, *title, *unit;
} probed[] = {{"pause_p50", "median pause", "ns"},
              {"pause_max", "longest pause", "ns"},
              {"peak_memory", "peak memory", "bytes"}};

/* In a code span, the user's text is no markup, link or mention. */
static const char *code(const char *text) {
  const char *fence = "`";
  while (strstr(text, fence))
    fence = format("%s`", fence);
  const char *gap = fence[1] ? " " : "";
  return format("%s%s%s%s%s", fence, gap, shareable(text), gap, fence);
}

static int without_bar(int c) { return c == '|' ? '/' : c; }

static const char *name_of(const struct cell *cell) {
  const char *name;
  if (same(cell->strategy, AS_BUILT))
    name = "today's build";
  else if (same(cell->strategy, AGAINST))
    name = "the other build";
  else
    name = code(recased(cell->strategy, without_bar));
  if (fails_conformance(cell->run, cell->strategy))
    name = format("%s (fails conformance)", name);
  if (compares_compilers(cell->run))
    name = format("%s on %s", name, code(cell->of->ocaml));
  if (plan_job_count(&cell->run->plan) > 1)
    name = format("%s, %s", name, code(recased(cell->of->label, without_bar)));
  return name;
}

/* To the baseline on the first compiler. */
static const char *ratio_of(const struct cell *cell) {
  const char *metric = cost_metric(cell->run);
  const struct cell *baseline =
      cell_on(case_cell(cell->of, cell->of->baseline), cell->run->plan.cases->ocaml);
  struct estimate ratio = paired_ratio(cell, baseline, metric);
  if (ratio.n == 0)
    return cell_absence(cell);
  return cell == baseline ? "1" : ratio_text(ratio, metric);
}

static const char *row_of(const struct cell *cell) {
  const char *metric = cost_metric(cell->run);
  struct estimate cost = cell_median(cell, metric);
  const char *unit = same(metric, "time") ? "s" : "count";
  struct list cells =
      LIST(name_of(cell), ratio_of(cell), is_bound(cost) ? "stopped" : quantity(cost.value, unit));
  for (size_t i = 0; i < COUNT_OF(probed); i++) {
    struct estimate median = cell_median(cell, probed[i].name);
    list_add(&cells, median.n ? quantity(median.value, probed[i].unit) : "not seen");
  }
  return format("| %s |", list_join(&cells, " | "));
}

static void add_table(struct list *lines, const struct run *run) {
  const struct run_case *first = run->plan.cases;
  struct list titles = LIST(
      "", format("÷ %s", same(first->baseline, AGAINST) ? "other" : "today's"), cost_metric(run));
  struct list rows = {0};
  for (size_t i = 0; i < COUNT_OF(probed); i++)
    list_add(&titles, probed[i].title);
  list_add_format(lines, "| %s |", list_join(&titles, " | "));
  list_add(lines, "| --- | --: | --: | --: | --: | --: |");
  for (const struct run_case *c = first; c < first + run->plan.case_count; c++)
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (!cell_is_control(cell))
        list_add(&rows, row_of(cell));
  size_t room = MOST_LINES - LINES_AFTER_TABLE - lines->count;
  size_t shown = rows.count <= room ? rows.count : room - 1;
  for (size_t i = 0; i < shown; i++)
    list_add(lines, rows.items[i]);
  if (shown < rows.count)
    list_add_format(lines, "| and %zu more | | | | | |", rows.count - shown);
}

static const char *headline_of(const struct run *run) {
  struct gate gate = gate_judge(run);
  if (gate.standing != NO_OTHER_BUILD)
    return gate_text(run, gate);
  if (compares_compilers(run))
    return "The program as it builds today, on each compiler.";
  return "The program as it builds today, and linked with other GC roots.";
}

static const char *revisions_of(const struct workload *workload) {
  const char *ours = workload_fact(workload, AS_BUILT), *theirs = workload_fact(workload, AGAINST);
  const char *today = *ours ? code(ours) : "of no known commit";
  if (!*theirs)
    return format("Today's build is %s.", today);
  return format("Today's build is %s, and the other is %s.", today, code(theirs));
}

static const char *method_of(const struct run *run) {
  const struct run_case *c = run->plan.cases;
  const struct cell *control = case_cell(c, CONTROL);
  size_t rounds = cell_median(case_cell(c, c->baseline), cost_metric(run)).n;
  const char *where = format("OCaml %s", code(list_join(&run->compilers, ", ")));
  if (run->meta.host_count > 0)
    where = format("%s and %s", where, code(run->meta.hosts->cpu));
  struct list sentences =
      LIST(format("Medians of %zu round%s on %s", rounds, rounds == 1 ? "" : "s", where));
  if (run->plan.metric == PASS_TIME)
    list_add(&sentences, has_interval(baseline_ratio(control, cost_metric(run)))
                             ? "In brackets are 95% intervals"
                             : "That is too few for intervals");
  if (control)
    list_add_format(&sentences, "The baseline against itself gave %s", ratio_of(control));
  list_add_format(&sentences, "Pauses and memory are from %d separate run%s", c->rounds[PASS_PROBE],
                  c->rounds[PASS_PROBE] == 1 ? "" : "s");
  return format("%s.", list_join(&sentences, ". "));
}

bool pull_request_write(const struct run *run, const char *directory) {
  const struct plan *plan = &run->plan;
  if (plan->workload_count != 1 || plan->case_count == 0 || !case_cell(plan->cases, AS_BUILT))
    return false;
  struct list lines =
      LIST(format("**%s** %s", headline_of(run), revisions_of(plan->workloads)), "");
  add_table(&lines, run);
  /* Without the `cd` to a folder of this machine. */
  const char *command = strstr(run->meta.command, " && rootbench try ");
  command = command ? command + strlen(" && ") : run->meta.command;
  write_file(format("%s/summary.md", directory),
             format("%s\n\n%s\n\n    %s\n", list_join(&lines, "\n"), method_of(run),
                    shareable_command(command)));
  return true;
}

/* From a stored run to estimates, verdicts and rankings. */
#ifndef DRIVER_ANALYSE_ANALYSIS_H
#define DRIVER_ANALYSE_ANALYSIS_H

#include "driver/analyse/study.h"
#include "driver/measure/measure.h"

/* ---- median.c ---- */

/* A figure from n rounds and its interval. Whatever is not known is NAN, so any comparison with it
 * is false. A program that was stopped gives only a bound: "more than `value`" has an infinite
 * `high`, and "less than `value`" an infinite `low`. */
struct estimate {
  size_t n;
  double value, low, high;
};

#define NO_ESTIMATE ((struct estimate){0, NAN, NAN, NAN})

static inline struct estimate exactly(double x) { return (struct estimate){1, x, NAN, NAN}; }
static inline double half_width(struct estimate e) { return (e.high - e.low) / 2 / e.value; }
static inline bool is_bound(struct estimate e) { return isinf(e.low) || isinf(e.high); }
static inline bool has_interval(struct estimate e) { return isfinite(e.low) && isfinite(e.high); }

/* How often an interval may miss the truth. */
#define USUAL_RISK 0.05

/* For times; any other figure needs 6, or even its least and greatest miss the median too often. */
enum { ROUNDS_FOR_INTERVAL = 3 };

void sort_numbers(double *values, size_t count);

/* The median, and an interval that misses it with the chance `risk`. That comes from ranks alone,
 * so the noise may have any shape. Sorts the values. */
struct estimate median_estimate(double *values, size_t count, double risk);

/* The same for times and their ratios, whose logarithms are nearly normal. So where the rounds are
 * too few for ranks to give that risk, the interval is Student's on the logarithms. */
struct estimate time_estimate(double *values, size_t count, double risk);

/* The risk to take after `rounds`, where the `planned` rounds may be doubled again and again for as
 * long as the result is unclear. The risks of all those looks add up to USUAL_RISK. */
double risk_of_look(size_t rounds, size_t planned);

/* ---- summary.c: what the rounds add up to. Of a NULL cell, nothing is known. ---- */

/* One number a round. */
struct rounds {
  double *values;
  size_t count;
};

/* For the time of a program that was stopped, the values are lower bounds. */
struct rounds cell_rounds(const struct cell *, const char *metric);

/* cell / other, in each round that both ran on the same host. */
struct rounds paired_rounds(const struct cell *, const struct cell *other, const char *metric);

/* cell - other, likewise. */
struct rounds paired_differences(const struct cell *, const struct cell *other, const char *metric);

struct estimate cell_median(const struct cell *, const char *metric);
struct estimate paired_ratio(const struct cell *, const struct cell *other, const char *metric);
struct estimate baseline_ratio(const struct cell *, const char *metric);

/* The median of one percentile over the rounds. */
struct estimate distribution_median(const struct distribution *, double percent);

/* Instruction counts of one program repeat to within this share. */
#define COUNT_REPEATABILITY 0.005

/* The paired ratio, with the bounds by which it is called a difference or not: the interval, or for
 * instruction counts their range, widened by their repeatability. */
struct estimate judged_ratio(const struct cell *, const struct cell *other, const char *metric);

/* The pass that gave the cell this metric, or PASS_COUNT. */
enum pass cell_pass(const struct cell *, const char *metric);

/* "time" or "instructions". */
const char *cost_metric(const struct run *);

/* Whether any strategy of the case has a figure for the metric. */
bool case_has(const struct run_case *, const char *metric);

/* Whether the baseline has a figure for the metric, so that the others can have ratios. */
bool has_ratios(const struct run_case *, const char *metric);

/* The same strategy in the same case on that compiler, if the two ran in the same rounds. */
const struct cell *cell_on(const struct cell *, const char *ocaml);

bool compares_compilers(const struct run *); /* it has several, in the same rounds */

/* Why a cell has no figure: "failed", "timeout", "stopped", "skipped", "not run" or "not
 * measured". */
const char *cell_absence(const struct cell *);

/* Half the width of the case's widest interval of a ratio, over that ratio. INFINITY while one has
 * too few rounds for an interval; 0 if the case has no ratio that more rounds could narrow. */
double widest_interval(const struct run *, const struct run_case *);

/* ---- sweep.c: how the cases hang together, and what they are called ---- */

/* Some cases, along one setting. */
struct sweep {
  const char *setting; /* NULL if there is none */
  bool numeric;        /* the values are numbers, and the cases are in their order */
  const char *name;    /* the group, and the values of the other settings that it sweeps */
  const struct run_case **cases;
  size_t count;
};

struct sweeps {
  struct sweep *items;
  size_t count;
};

/* Each sweep has the cases of one group that differ in one setting alone. Every case is in exactly
 * one; a case that sweeps nothing is alone in its own. */
struct sweeps sweeps_find(const struct run *);

/* Those that stand for all: of a sweep of numbers the last, unless `all`, and of others each. */
struct sweep sweeps_ends(struct sweeps, bool all);

/* The first of the cases for each value of the setting, in order if those are numbers. */
struct sweep sweep_along(struct sweep cases, const char *setting);

/* Like case_setting, but in any case of letters, and "workload" and "group" are settings too. */
const char *case_value(const struct run_case *, const char *setting);

/* NAN unless the setting is a number. */
double case_number(const struct run_case *, const char *setting);

/* How many domains a parallel case uses; NAN for any other. */
double case_domains(const struct run *, const struct run_case *);

/* The machine that ran it; the first for NULL. */
const struct host *case_host(const struct run *, const struct run_case *);

/* The label of a case or a group, without a first word that only names the preset. */
const char *short_label(const struct run *, const char *label);

/* Its label, after its workload unless the label tells. The second adds its compiler, if the run
 * has several. */
const char *job_name(const struct run *, const struct run_case *);
const char *case_name(const struct run *, const struct run_case *);

/* "n=9, gc.minor_heap=32768": every setting but `except`, which may be NULL. Never empty. */
const char *case_settings_text(const struct run_case *, const char *except);

/* ---- parts.c: a breakdown, in seconds ---- */

struct parts {
  double seconds[PART_COUNT], total; /* all NAN if the cell has no breakdown */
};

/* The total and the kernel's share of it come from the timed rounds, if the cell has any. */
struct parts parts_of(const struct cell *);

/* ---- noise.c: how far the control, whose true ratio is 1, lets a run be trusted ---- */

/* The most that `typical` is in a quiet run, and that case_noise is in a case to be trusted. */
#define QUIET_RUN 0.05
#define NOISY_CASE 0.10

/* How far from 1 the control's interval reaches; NAN if it has none. */
double case_noise(const struct run *, const struct run_case *);

struct noise {
  double typical;     /* the half width of the control's interval in the median case, or NAN */
  double stray;       /* the control's greatest distance from 1; NAN without a control */
  struct sweep noisy; /* the cases not to be trusted, the worst first */
};

struct noise noise_of(const struct run *);

/* Whether the run is not yet quiet, and the case is one of those that keep it so. */
bool is_too_noisy(const struct run *, const struct run_case *);

/* ---- selection.c: which cases a part of a study is about ---- */

/* This one ignores `prefer` and `greatest`. */
bool selects(const struct selection *, const struct plan *, const struct run_case *);

/* In the order of the selection's workloads, and then of the plan. `ocaml` may be NULL, for all. */
struct sweep select_cases(const struct selection *, const struct plan *, const char *ocaml);

/* The major number of the compiler with this label. */
long major_version(const struct plan *, const char *ocaml);

/* ---- claims.c: verdicts ---- */

/* A claim has the last of these that any of its tests has. */
enum verdict { HOLDS, INCONCLUSIVE, UNTESTED, FAILS };
extern const char *const verdict_names[FAILS + 1];

/* One test on one case. */
struct ruling {
  const struct test *test;
  const char *subject;             /* the case's name, or what was looked for */
  const struct cell *over, *under; /* either may be NULL */
  struct estimate ratio;
  double published; /* or NAN */
  enum verdict verdict;
  const char *reason;  /* why it is inconclusive or untested; else "" */
  const char *command; /* that would test it, or "" */
  bool is_moot;        /* it is untested, and counts only if its claim has no other test */
};

/* One claim on one compiler. */
struct judgement {
  const struct claim *claim;
  const char *ocaml;
  struct ruling *rulings;
  size_t ruling_count;
  const struct ruling *weakest; /* it has the claim's verdict, and of those is nearest to failing */
};

struct judgements {
  struct judgement *items;
  size_t count;
};

/* By claim, then compiler. A study's claims are left out if the run has none of their cases. */
struct judgements judge_claims(const struct run *, const struct study *);

/* A case that may get more rounds pays for it with wider intervals. This takes that chance from
 * the cases that no claim is judged on, on any compiler. */
void keep_spare_rounds_for_claims(struct plan *);

/* The strategies for which twice the timed rounds in this case could settle a test. Ask only after
 * the planned rounds and after each doubling: the intervals allow for those looks alone. */
struct list open_strategies(const struct run *, const struct run_case *);

/* ---- layout.c: how reports show the metrics that every workload has ---- */

/* Metrics, or shell patterns, that share a table or a figure. One in no set is a workload's own. */
struct metric_set {
  const char *name, *title, *heading; /* the last is the figure's */
  bool tabled;
  bool timed; /* they come from the timed or counted pass, and not from the probe */
  const char
      *prefix; /* if given, the names are <prefix><part>_<metric>, with a row for each part */
  const char *metrics;
};

/* Of a histogram or a series. */
struct curve_look {
  const char *name, *title, *heading, *label, *unit;
  bool may_not_happen, log; /* so that no histogram means no event; the x axis of a series */
  int bins;                 /* into which a series is summed */
};

/* What a case's tag draws: metrics against the swept setting; and sets, histograms and series for
 * the last case of `each` sweep, or of a workload's `first`. The first row is for a case without
 * tags, and the second for any with.
 */
struct tag {
  const char *name, *sweep, *each, *first;
};

extern const struct metric_set metric_sets[];
extern const struct metric_description metric_looks[];
extern const struct curve_look histogram_looks[], series_looks[];
extern const struct tag tags[];

/* ---- metrics.c: what a metric is called and means ---- */

/* NULL for a workload's own. */
const struct curve_look *look_for(const struct curve_look *looks, const char *name);
bool is_common_metric(const char *name);
bool is_timed_metric(const char *name);

/* A run, and what is derived from it once. */
struct analysis {
  const struct run *run;
  struct study study;
  struct sweeps sweeps;
  struct judgements claims;
  struct list own_metrics; /* those of some workload */
};

struct analysis analyse(const struct run *);

struct measure {
  const char *title, *unit;
  bool higher_is_better;
  bool has_direction; /* whether either way is known to be better */
};

struct measure measure_of(const struct analysis *, const struct run_case *, const char *metric);

/* The metric by which the case is judged first; NULL if nothing was measured. */
const char *headline_metric(const struct analysis *, const struct run_case *);

/* Of these names, some of which may be shell patterns, the metrics that the case has. */
struct list metrics_in(const struct analysis *, const struct run_case *, const struct list *names);

/* The names of the histograms, or of the series, that any strategy of the case has. */
struct list histograms_in(const struct run_case *);
struct list series_in(const struct run_case *);

/* Like cell_absence, but it tells an event that never happened from one that was not measured.
 * `name` is a metric or a histogram. */
const char *absence_of(const struct analysis *, const struct cell *, const char *name);

/* The first caution that applies to the cell, or NULL. */
const struct caution *caution_on(const struct analysis *, const struct cell *);

bool fails_conformance(const struct run *, const char *strategy);
bool loses_roots(const struct cell *); /* in any scenario, on its compiler; it is never ranked */

/* ---- tradeoff.c: one metric against another, as a setting is swept ---- */

/* The cases that differ in the numeric setting alone, and in order. Of several such sets, that of
 * the last case. */
struct sweep tradeoff_cases(struct sweep cases, const char *setting);

/* Strategies compared where a second metric, such as memory, is equal. */
struct level {
  struct sweep cases;         /* empty unless there is such a comparison */
  double value;               /* the least that every entrant gets down to */
  const struct cell *leanest; /* the point of any entrant with the least of that metric */
  /* A made-up case. Its cells have only the question's metric, read off the curves round by round.
   */
  const struct run_case *at;
};

struct level level_find(const struct question *, struct sweep cases, const char *metric);

/* ---- ranking.c: which strategy did best in a case, and whether that can be told ---- */

struct ranking {
  const struct run_case *of;
  const char *metric;
  bool paired; /* the scores are ratios to the baseline, not medians */
  /* The entrants take part and have a figure. `best` is NULL if there are none. */
  size_t entrants;
  const struct cell *best, *second, *worst;
  const struct cell *next; /* the best of those that are measurably worse, or NULL */
  struct list tied;        /* the others that do not measurably differ from the best */
  struct level level;      /* for a question with `at_equal` */
  bool too_few_rounds;     /* to tell, for one of those */
};

/* Whoever registers roots does, unless the question, which may be NULL, says otherwise. One that
 * fails conformance answers no question. */
bool takes_part(const struct question *, const struct cell *);

struct ranking rank(const struct analysis *, const struct run_case *, const char *metric,
                    const struct question *);

struct estimate score_of(const struct ranking *, const struct cell *);

/* For the last case that the question selects, that is large enough and that has two entrants. `of`
 * may be NULL. */
struct ranking answer(const struct analysis *, const struct question *, const char *ocaml);

#endif

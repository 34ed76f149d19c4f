/* The inside of this stage: from one process up to one round. */
#ifndef DRIVER_MEASURE_ROUND_H
#define DRIVER_MEASURE_ROUND_H

#include "driver/measure/measure.h"

/* ---- progress.c ----
   A line of progress on stderr: redrawn in place on a terminal, and printed now and then in a log.
 */

/* Whether it is time to show the line again. */
bool progress_due(void);

/* A negative `seconds_left` is unknown. */
void progress_show(size_t done, size_t total, double seconds_left, const char *doing);

/* Makes room for other output. */
void progress_clear(void);

/* ---- turns.c ----
   Runs programs while watching what they do: alone, or in turns of a few hundredths of a second, so
   that all meet the same changes in the machine's speed. docs/method.md has the reasons. */

enum { MAX_RUNNERS = 128 }; /* each takes four open files */

struct pace {
  double turn;     /* seconds */
  double expected; /* seconds; in turns, only its ratio to that of the others matters */
  /* It is cut short at `stop_factor` times the time of its rival, unless that is 0. In turns the
     rival is the runner at that index. Alone, it is known to have taken `rival_seconds`. */
  double stop_factor, rival_seconds;
  size_t rival;
};

/* By hyperfine. The first leaves out the time that the program was stopped. */
struct times {
  double wall, user, system;
};

/* Stopping a program changes it unless it only computes. Of several, the last counts. */
enum activity { ONLY_COMPUTES, HANDLES_TIMERS, WAITS, HAS_THREADS, STARTS_PROCESSES };

struct sighting {
  enum activity activity;
  double ran;      /* seconds that it had the machine */
  double resident; /* the most bytes that it held */
  int stops;       /* how often it was stopped at the end of a turn */
};

/* A stopwatch, whose one child is the program. The two are stopped and continued together. */
struct runner {
  struct child stopwatch;
  struct pace pace;

  struct sighting seen;
  double held; /* seconds that it was stopped */
  bool cut_short, in_turns;
  int kept_turns; /* at whose end it was not stopped */

  pid_t program;
  int times_blocked, waits_excused;
  bool waited;
  double stopped_at;
  /* When it was last looked at: its bytes, its CPU time, and the time that it wanted no core. */
  double resident, computed, idle;
};

void run_alone(struct runner *);

/* Returns false, having given up, if the programs together held more bytes than `memory`. */
bool take_turns(struct runner *, size_t count, double memory);

/* ---- attempt.c ----
   Runs programs under the tool of a pass, and reads what both report. A run that Ctrl-Z paused is
   done again. */

/* One run of one program. Measuring it again replaces what the last time found. */
struct attempt {
  struct invocation invocation;
  struct pace pace;

  struct result result;
  enum method method; /* that it got */
  struct times times;
  struct sighting seen;
  bool cut_short; /* for being past its bound; `times` then says how far it came */
};

/* Replaces its result. */
void attempt_conclude(struct attempt *, struct result);

/* Time is measured by hyperfine and instructions by cachegrind. A probed program measures itself.
 */
void measure_alone(struct attempt *, enum pass);

/* Times them in turns. Returns false, with no results, if they took more bytes than `memory`. */
bool measure_in_turns(struct attempt *, size_t count, double memory);

double time_by(struct times, enum clock);

/* Each adds to the figures of a result that is ok. The second runs the program once more, under
   `perf stat`, if the machine has hardware counters. */
void add_times(struct attempt *, enum clock);
void add_hardware_counts(struct attempt *);

/* For those and their like. */
void add_metric(json_t *figures, const char *name, const char *unit, double value);
void add_processor_times(struct attempt *);

/* ---- breakdown.c ---- */

/* Runs a program that was just timed once more, under perf. Adds the shares and the folded stacks
   to its figures, or else makes it a skip that says why. */
void add_breakdown(struct attempt *, const struct plan *, const struct run_case *);

/* ---- round.c, method.c ----
   One round of one job: each strategy of a case once, on each compiler. The first file lines the
   programs up and records them, and the second decides how they are timed. */

/* Takes those of its samples that are owed, and then stores them. */
void run_round(const struct bench *, size_t job, enum pass, int round);

struct entrant {
  struct page *page;
  struct account *account;
  const char *strategy;
  int layout;
  bool is_baseline; /* or its control */
};

struct round {
  const struct bench *bench;
  const struct plan *plan;
  struct page *first; /* the job's case on the first compiler */
  enum pass pass;
  int number;
  enum clock clock;      /* before it is timed, that of the samples that it has already */
  const char *why_alone; /* as in struct sample, or NULL */
  struct entrant *entrants;
  struct attempt *attempts; /* one for each entrant */
  size_t count;
};

void round_show_progress(const struct round *, const char *who);

/* Measures its attempts, and sets its clock and why_alone. */
void time_round(struct round *);

#endif

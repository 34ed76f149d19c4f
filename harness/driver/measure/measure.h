/* Takes the samples of a run, on this machine or on others. */
#ifndef DRIVER_MEASURE_MEASURE_H
#define DRIVER_MEASURE_MEASURE_H

#include "driver/store/store.h"

/* ---- machine.c ----
   What the system says of this machine and of its processes. */

/* `name` may be NULL, for the system's own. */
struct host machine_record(const char *name, const char *ocamlrunparam);

/* The bytes that programs could take now, without swapping or passing a container's limit. */
double machine_free_memory(void);

/* Touches so many bytes and frees them. A virtual machine may give free pages back to its host, and
   the next program to touch one then pays three times as much as for a page that was just in use.
 */
void machine_warm_memory(double bytes);

/* What a control group, such as "/a/b" in the tree at `root`, leaves its processes; or INFINITY. */
struct allowance {
  double cores, bytes;
};
struct allowance cgroup_allowance(const char *root, const char *group);

/* The start of a file of /proc or /sys, or "". */
const char *system_text(const char *path);

/* The rest of the first line that starts with `label`, or "unknown". */
const char *fact_in(const char *text, const char *label);
const char *system_fact(const char *path, const char *label);

/* ---- conformance.c ----
   Outside strategies meet the conformance suite before anything is timed. */

/* Adds a verdict for each compiler, outside strategy and scenario. Unless `whole`, it runs only the
   scenarios that decide whether a strategy is timed. */
void conformance_run(struct meta *, const struct plan *, const struct scope *, bool whole);

/* Why the strategy must not be timed; NULL if it may be. */
const char *conformance_objection(const struct meta *, const char *ocaml, const char *strategy);

/* ---- ledger.c ----
   What has been measured and what is still owed. It learns from samples, so those of an
   interrupted run bring it to where that run stopped. */

/* One strategy in one case. */
struct account {
  unsigned char done[PASS_COUNT][MAX_ROUNDS / CHAR_BIT + 1]; /* a bit for each round */
  int done_count[PASS_COUNT];
  int rounds[PASS_COUNT];  /* those of the case, and any that were added */
  bool closed[PASS_COUNT]; /* by a sample that was not ok, which is never repeated */
  double seconds;          /* its latest time, or else how long any sample of it took; or 0 */
};

struct page {
  const struct run_case *of;
  struct account *accounts;         /* one for each strategy */
  const char *checksum, *witness;   /* of the first ok sample, and its strategy; NULL before it */
  const char *why_alone;            /* as in struct sample, or NULL */
  bool took_turns;                  /* in some round */
  unsigned char clocks[MAX_ROUNDS]; /* by timed round: the enum clock of its first time */

  /* No sample tells these, so a resumed run finds them out again. */
  bool ran_alone;  /* whether any program has */
  double resident; /* the most bytes that one of those held */
};

struct ledger {
  const struct plan *plan;
  struct page *pages; /* one for each case */
  size_t samples, failures;
};

struct ledger ledger_open(const struct plan *);

/* A sample_visitor. */
const char *ledger_enter(void *ledger, const struct sample *);

/* Takes the account up to that round, without owing those that this adds. */
void account_sit_out(struct account *, enum pass, int round);

bool ledger_has(const struct ledger *, const struct sample *);
bool page_owes(const struct page *, size_t strategy, enum pass, int round);
size_t page_owed(const struct page *);

/* How many samples are owed; `seconds` gets an estimate of their time, or -1. */
size_t ledger_owed(const struct ledger *, double *seconds);

/* ---- breakdown.c ----
   Where a program's processor time goes. docs/reference.md says what each part includes. */

enum time_part {
  PART_CALLS,
  PART_MINOR_SCAN,
  PART_MAJOR_SCAN,
  PART_OTHER_GC,
  PART_PROGRAM,
  PART_KERNEL,
  PART_COUNT
};

/* The metric of each. */
extern const char *const share_names[PART_COUNT];

/* ---- hosts.c ----
   Spreads a run's jobs over other machines, with GNU parallel and ssh. */

/* The request's hosts, if any. Dies unless they and their folder are fit to go into a command. */
struct list hosts_of(const struct request *);

/* Has a file or folder go to each host, under a `label` of its own. Returns where it will be. */
const char *hosts_stage(const struct store *, const char *label, const char *path);

/* Has each job that the ledger lacks done, by `rootbench run` with these options, and stores its
   samples. Dies, with those that were done stored, if no host could do some. */
void hosts_spread(const struct request *, struct list job_options, struct store *, struct ledger *);

/* ---- schedule.c ----
   Takes the samples that a run still owes, on this machine. */

struct bench {
  const struct store *store;
  const struct programs *programs;
  struct ledger *ledger;
  const char *host;
  double memory; /* the bytes that the programs of a round may hold together */
};

/* When a case deserves more rounds than were planned. */
struct refinement {
  struct list (*open)(const struct run *, const struct run_case *); /* whose verdicts are open */
  double (*width)(const struct run *, const struct run_case *);     /* of its widest interval */
  double precision, budget; /* the width to reach, or 0; the seconds for that */
  bool (*is_noisy)(const struct run *, const struct run_case *);
  int most_rounds; /* of a noisy case; with 0, is_noisy is not asked */
};

/* Of every case and pass, so that there is something to report. It begins no case after so many
   seconds, and then returns false. */
bool run_first_round(const struct bench *, double seconds);

/* The other planned rounds, then those for noisy cases and open verdicts, and last those for
   `precision`. None of the second kind are added that would end much more than `seconds` after the
   start, which is by seconds_now. */
void run_rounds(const struct bench *, const struct refinement *, double start, double seconds);

/* ---- workload.c ----
   How a case's program is run, and how its result is read. */

struct result {
  enum status status;
  const char *cause, *checksum; /* the first unless it is ok, the second if it is */
  json_t *figures;              /* a reference to the program's own record, or NULL */
};

struct invocation {
  struct process process;
  /* Of a program that ended in time. */
  struct result (*read)(const struct invocation *, const struct outcome *);
  const char *advice;   /* to follow the message on a wrong checksum */
  const char *launched; /* the executable, if the process starts as a launcher that becomes it */
  const char *counts;   /* then a new folder, for the counts of instructions */
};

struct invocation invocation_for(const struct programs *, const struct plan *,
                                 const struct run_case *, const char *strategy, enum pass,
                                 int layout);

struct result result_of(const struct invocation *, const struct outcome *);

/* How to run a program of our own for a case. */
struct process invocation_of(const char *program, const struct run_case *, const struct plan *);

#endif

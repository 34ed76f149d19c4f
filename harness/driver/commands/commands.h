/* The commands of rootbench. Each returns its exit status. */
#ifndef DRIVER_COMMANDS_COMMANDS_H
#define DRIVER_COMMANDS_COMMANDS_H

#include "driver/measure/measure.h"

int run_command(const struct request *);
int bench_command(const struct request *);
int try_command(const struct request *);
int replay_command(const struct request *);
int plan_command(const struct request *);
int merge_command(const struct request *);
int list_command(const struct request *);
int vendor_command(const struct request *);
int report_command(const struct request *);
int compare_command(const struct request *);

/* Writes the summary and reports of a stored run into its folder, and the figures into `plots`, in
   the request's formats. Failed samples are reported, and do not make the status non-zero. */
int report_run(const char *directory, const char *plots, const struct request *);

/* Dies unless report_run would accept the request's options. */
void report_validate_options(const struct request *);

/* ---- options.c: one table serves every command, --help, and the variables of `make bench` ---- */

/* argv[0] is the command. After --help, it prints `usage` and the options, and exits. */
struct request request_parse(int argc, char **argv, const char *usage);

/* Takes the named variables out of the environment, where ROUNDS=10 stands for `run --rounds 10`.
   One that stands for no option is left there, or refused if `strict`. */
struct request request_from_variables(const struct list *named, bool strict);

/* The options that a run stores, and the reverse: fills in those not given this time. */
struct pair *request_stored(const struct request *, size_t *count);
void request_restore(struct request *, const struct pair *, size_t count);

/* The options that say what to measure, as `rootbench run` takes them. */
struct list request_arguments(const struct request *);

/* The line of `make bench`, or of `rootbench try`, that repeats the run. */
char *request_command(const struct request *);

/* ---- steps.c and resume.c: the steps that `run`, `plan` and `merge` share ---- */

struct preparation {
  struct request request; /* as given, but that it names the compilers exactly */
  struct experiment experiment;
  struct scope scope;
  struct plan plan;
  struct programs programs; /* not yet built */
  struct refinement refinement;
  double memory;    /* bytes; 0 if not given */
  size_t job_count; /* of the whole plan, even if --job keeps one */
  bool has_first_job;
};

/* The request with its operand, if any, put where it belongs: the experiment or the run. */
struct request with_operand(const struct request *, const char *command);

/* Dies at any fault in the request or its files, and at a plan past the limits. */
struct preparation prepare(const struct request *);

/* The same request, with each of its files at the path that `place` gives it. */
typedef const char *placer(const struct store *, const char *label, const char *path);
struct request request_placed(const struct preparation *, placer *, const struct store *);

/* The request of each job but for its number, with its share of the budget when `machines` work at
   once. */
struct request job_request(struct request, const struct preparation *, size_t machines);

/* Has the run reported, unless the request says not to, and returns the exit status. */
int conclude(const struct store *, const struct request *, size_t failures);

/* A run is completed only by what would have completed it had it not stopped. The first opens it,
   and fills in the request with the options that began it. The others die, saying what differs. */
void resume_open(struct store *, struct request *);
void require_same_plan(const struct store *, const struct plan *);
void require_same_programs(const struct store *, const struct programs *);
void require_same_machine(const struct store *, const struct host *);

#endif

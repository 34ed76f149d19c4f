/* The steps that `run`, `plan` and `merge` share. */
#ifndef DRIVER_COMMANDS_STEPS_H
#define DRIVER_COMMANDS_STEPS_H

#include "driver/measure/schedule.h"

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

/* Measures a user's own program. It supplies the benchmark with the programs of a workload that has
   a section [program]. This is what the commands call. */
#ifndef TOOLS_TRY_TRY_H
#define TOOLS_TRY_TRY_H

#include "driver/measure/measure.h"

/* ---- manifest.c: the section [program] of a workload.ini ---- */

/* `build`, `run` and `input` are for bash, and the last two may use a setting as a variable. A text
   that is not given is "". */
struct manifest {
  const char *folder; /* where the user builds and runs it */
  const char *build, *run, *input;
  const char *check;     /* "status" if its output is not checked */
  const char *ignore;    /* a pattern for the lines of its output that are not checked */
  const char *status;    /* the exit status that it should have */
  const char *needs;     /* a group of scripts/need */
  bool copy;             /* whether the folder is copied alone, without what it is a part of */
  const char *against;   /* the revision or folder of its other build */
  const char *threshold; /* the percentage by which it may be slower than that */
};

/* Each dies at a fault. The second takes the options of `try`, and its operands as the program. */
struct manifest *manifest_read(const struct section *, const char *file_folder);
struct manifest *manifest_of_request(const struct request *);

/* The file that --stdin names, or else the one that is our own stdin; or NULL. */
const char *request_input(const struct request *);

/* The section that manifest_read reads back from a file in that folder. */
char *manifest_text(const struct manifest *, const char *file_folder);

/* The variables of `run` and `input`. A setting gives its value to those of its name, in any case.
 */
struct list manifest_settings(const struct manifest *);

/* ---- other_build.c: the same project at another git revision, or in another folder ---- */

struct other_build {
  const char *name;   /* for the reader, such as "main (1a2b3c4)" */
  const char *commit; /* NULL for a folder */
  const char *ours;   /* the root of today's project */
  const char *theirs; /* what stands for that, if it is a folder */
};

/* Reads the manifest's `against`. Dies if that names no other build. */
struct other_build other_build_find(const struct manifest *);

/* ---- trial.c: a workload of that kind ---- */

/* An adopter, for scope_make. */
void trial_adopt(struct workload *);

/* Whether the plan has such a workload. */
bool has_trials(const struct plan *);

/* Builds each, runs its cases to see which roots they make, and leaves them the strategies that are
   candidates. Dies if a program fails, varies or makes no roots. */
void trials_build(struct plan *, struct scope *);

#endif

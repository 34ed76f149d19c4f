/* A project is a workload that its own command builds, and that knows nothing of rootbench. The
   section [program] of its workload.ini describes it; docs/your-own-program.md has the keys. */
#ifndef DRIVER_PLAN_PROJECT_H
#define DRIVER_PLAN_PROJECT_H

#include "driver/base/ini.h"
#include "driver/plan/request.h"

/* The baseline of a project: its program, linked as its build links it. */
#define AS_BUILT "as_built"

/* The variant of the archives that are installed, and so of those that a project is linked with. */
#define PROJECT_VARIANT "pic"

/* `build`, `run` and `input` are for bash, and the last two may use a setting as a variable. A text
   that is not given is "". */
struct project {
  const char *folder; /* where it is built and run */
  const char *build, *run, *input;
  const char *check;  /* "status" if its output is not checked */
  const char *ignore; /* a pattern for the lines of its output that are not checked */
  const char *status; /* the exit status that it should have */
  const char *needs;  /* a group of scripts/need */
  bool copy;          /* whether it is built in a copy of the folder */
};

/* Each dies at a fault. The second takes the options of `try`, and its operands as the program. */
struct project *project_read(const struct section *, const char *manifest_folder);
struct project *project_of_request(const struct request *, const char *command);

/* The file that --stdin names, or else the one that is our own stdin; or NULL. */
const char *project_input(const struct request *);

/* The section that project_read reads back from a file in that folder. */
char *project_text(const struct project *, const char *manifest_folder);

/* A word for bash that an INI file or a report keeps as it is: on one line, and without a no-break
   space. */
const char *bash_word(const char *word);

/* The variables of `run` and `input`. */
struct list project_settings(const struct project *);

/* The first word of `run`, as a path from the root. */
const char *project_program(const struct project *);

/* The file for its stdin, and then the words of `run`, with these settings. */
struct list project_words(const struct project *, const struct pair *settings, size_t count);

#endif

/* The inside of `try`. Each build of the project is a side, with a private copy of its own. */
#ifndef TOOLS_TRY_SIDE_H
#define TOOLS_TRY_SIDE_H

#include "inject/injection.h"
#include "project/project.h"
#include "try/try.h"

/* ---- side.c ----
   A side is built in full once, with a witness in each OCaml executable, which shows those that the
   user's command runs. To get them with other code in, we take them away and run the build again.
   What that gives is a version: a folder that holds them under their numbers. */

struct side {
  const struct manifest *manifest;
  const struct toolchain *toolchain;
  const char *title; /* "the build" or "the other build" */
  struct private_copy copy;
  struct list environment; /* the user's */
  struct injection injection;
  const char *reports; /* a folder, for what our code in the program writes */
  const char *launch;  /* linked/launch.c */

  const char *saved;       /* the copy as the build left it, but without `executables` */
  struct list executables; /* each a path from the copy's root, with a leading '/' */
  const char *witnessed;   /* the version of the first build */
  bool inlines;            /* whether they have a bundled library that its callers inline */
  bool runs_copies;        /* whether the build copies them from others, which must go too */
};

/* Builds it. Dies after the build's own message if that fails. */
struct side *side_build(const struct manifest *, const struct toolchain *, struct private_copy,
                        bool is_other, bool replaces_inlined);

/* Call it once the command has run. Dies unless that ran an executable of this build. */
void side_learn_executables(struct side *);

/* Has the build link them with these words, and returns that version. */
const char *side_link(struct side *, struct addition);

/* The folder of these files of build.mk, which it builds. The scope may be NULL. */
const char *side_tools(const struct side *, struct list names, const char *params,
                       const struct scope *);

/* A file for a link, which has our code write to `name` in the side's `reports`. */
const char *side_report_source(const struct side *, const char *name);

/* Makes `root` the side as it was saved, with a version of its executables, which may be NULL. */
void side_restore(const struct side *, const char *version, const char *root);

/* Of the version's code and data, but not of what tells one link of them from another. */
uint64_t side_digest(const struct side *, const char *version);

/* ---- running.c: the user's command, judged by its exit status and its output ---- */

struct command_line {
  const char *input; /* the file for its stdin */
  struct list words;
};

/* The manifest's `run` with the case's settings. Its stdin is read from the side `today`. */
struct command_line command_line_of(const struct side *, const struct side *today,
                                    const struct run_case *);

struct running {
  const struct side *side;
  const char *version;
  const char *root; /* where it runs: the side's copy, or a folder for a twin of that */
  struct command_line line;
};

/* Each process that is started from it finds the side as it was saved. */
struct invocation running_invocation(struct running, const struct run_case *, const struct plan *,
                                     bool probed);

bool has_right_status(const struct manifest *, const struct outcome *);

/* It may hold any bytes. */
struct output {
  const char *bytes;
  size_t size;
};

/* What is compared of its stdout. */
struct output compared_output(const struct running *, const struct outcome *);

/* ---- rehearsal.c: runs that are not measured. Each dies, showing how, if the program fails. ----
 */

struct cases {
  struct run_case **items; /* of one workload, on one compiler */
  size_t count;
  const struct plan *plan;
};

/* Requires each case to print the same twice, and the same in the other build, if there is one. */
void rehearse_sides(struct side *today, struct side *other, struct cases);

/* Runs each case once. `how` says what was done to the program. */
void rehearse_version(const struct side *, const char *version, const char *how, struct cases);

/* ---- other_build.c ---- */

struct private_copy other_build_copy(const struct manifest *, struct other_build);

/* A file that the command's arguments name may be missing from the other side, which is then given
   today's, or may differ, which gets a warning. */
void other_build_share_inputs(const struct side *today, const struct side *other,
                              struct command_line);

/* ---- candidates.c: the strategies that can take the place of a program's roots ---- */

struct candidates {
  bool for_header;         /* whether the program makes roots through our header's functions */
  struct list for_runtime; /* if it makes global roots, the strategies that can replace those */
};

/* Whether the name is that of one of the two builds or of the control, and not a candidate's. */
bool keeps_own_roots(const char *strategy);

/* Runs the cases with a version that notes how the program makes roots. */
struct candidates candidates_survey(struct side *, struct cases, const struct scope *);

bool candidates_have(const struct candidates *, const char *strategy);

struct linking {
  const char *strategy;
  int layout;
  bool probed;
};

/* The files of build.mk that such a link takes, and its words once they are in that folder. */
struct list linking_tools(struct linking, const struct candidates *);
struct addition linking_words(struct linking, const struct candidates *, const struct side *,
                              const char *folder);

#endif

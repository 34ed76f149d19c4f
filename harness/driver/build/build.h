/* Finds the compilers, and builds the programs of a plan: ours with Make, and a project's by
   repeating its link. */
#ifndef DRIVER_BUILD_BUILD_H
#define DRIVER_BUILD_BUILD_H

#include "driver/plan/plan.h"

/* tree.c: the source tree, which the driver knows only through `make describe` and `make programs`.
 */

struct order {
  const char *source; /* of the compiler: a version, a prefix, or "" for the one on PATH */
  const char *variant, *params; /* NULL: lto, none */
  const struct scope *scope;    /* for the code from outside the tree; may be NULL */
  struct list programs;         /* paths under `bin`, such as "workload/strategy" */
};

/* What `make describe` says of a build. */
struct description {
  const char *version, *prefix, *digest; /* as in struct toolchain */
  const char *cc, *cflags, *bin, *build_dir;
  long long least_minor_heap, most_minor_heap; /* words; 0: no limit */
  struct catalogue catalogue;
};

/* Builds the programs, if any, in parallel. Dies if that fails. */
struct description tree_build(struct order);

/* Has the tools of one group of scripts/need installed, or dies. */
void tree_need(const char *group);

/* The tree's commit, with "-dirty" if it has changes, or "unknown". */
const char *tree_commit(void);

/* toolchains.c: finds the compilers that an experiment asks for. */

struct toolchains {
  struct toolchain *items;
  struct description *descriptions; /* one for each */
  size_t count;
};

/* Dies if two requests give one compiler, or one label. */
struct toolchains toolchains_find(const struct experiment *);

/* The value of --ocaml that finds the plan's compilers again, from any folder. */
const char *toolchains_text(const struct plan *);

/* settings.c: only a workload knows its options, and only a runtime its limits, so both are asked.
 */

/* Dies, with the file and line, at a setting that a workload refuses or a runtime would replace.
   It builds one program of each workload. */
void check_settings(struct groups, const struct scope *, struct toolchains);

/* relink.c: links a project's program again, with more inputs and into other files. The project's
   own build makes what it always makes; watch.c finds its link, and replay.c repeats it. */

struct symbol {
  const char *name;
  char type; /* as nm gives it */
  unsigned long long address, size;
};
struct symbols {
  struct symbol *items;
  size_t count;
};

/* A project that has been built. No other driver works on its program until this one ends. */
struct site {
  struct project project;
  const char *source;  /* of the compiler, as in struct order */
  const char *library; /* the compiler's standard library */
  const char *program; /* what the project's own build makes */
  const char *work;    /* a folder of ours, with no blank in its path; removed at exit */
  const char *spy, *launch;
  const char *unstripped;    /* the program with its symbols, to read and not to run */
  struct symbols namespaced; /* its boxroot_teardown under the namespace of each vendored copy */
  bool uses_lld, uses_mold;
  bool ignores_hiding; /* its build makes a file again only if that is really missing */
  /* The link that makes it, and the same for `replaces_inlined`, once that has been needed. */
  struct command *link, *swappable;
};

struct relink {
  const char *output; /* a path under the site's `work` */
  /* Words for the C compiler, before and after the build's own. Each --defsym among them is checked
     in the executable. */
  struct list first, last;
  /* Whether C files that inlined a bundled library of roots are compiled again with our header. */
  bool replaces_inlined;
  bool drops_debugging; /* which takes most of a link's time, and names temporary files */
};

/* Runs the project's build, and again to see its link. Dies after the build's own message if that
   fails. */
struct site *site_open(const struct project *, const char *source);

void site_link(const struct site *, const struct relink *, size_t count);

/* What nm lists for these options and files, of the names that match all of an expression for
   `grep -E`. A file that it cannot read has none. */
struct symbols symbols_of(struct list arguments, const char *names);
const struct symbol *symbol_named(struct symbols, const char *name); /* or NULL */

/* The path of one of the files of harness/project/build.mk, which it builds. */
const char *site_tool(const struct site *, const char *name);

/* Adds such a file to a link's words, for each namespace too. */
void add_tool(struct list *words, const char *path, struct symbols namespaced);

/* The folder of several, built together with these parameters. The scope may be NULL. */
const char *site_tools(const struct site *, struct list names, const char *params,
                       const struct scope *);

/* How to run one of the executables as the user would run the program: in its folder, under its
   name, with its arguments and its stdin. */
struct process site_invocation(const struct site *, const char *executable,
                               const struct pair *settings, size_t count);

/* programs.c: the executables of a plan. All are built before anything is measured. */

enum { MAX_BUILDS = 256 };

struct program {
  const char *workload, *strategy;
  int layout;
  bool probed;      /* said only of a project's, which has one variant for all passes */
  const char *path; /* this and the rest once it is built */
  unsigned long long digest;
  const char *identity;
};

/* One compiler, variant and set of parameters. */
struct build {
  const char *ocaml, *variant, *params, *cc, *cflags;
  const char *runtime;       /* the digest of the runtime on the machine that built it */
  struct program **programs; /* not stored */
  size_t program_count;
};

struct programs {
  struct build *builds;
  struct pair *digests; /* "<ocaml> <variant> <params> <workload>/<strategy>" -> hex */
  size_t build_count, digest_count;
  struct map by_key;
  struct map projects; /* a workload's name -> its struct candidates, if it is a project */
};

/* The builds that the plan needs. Dies past the limit. */
struct programs programs_plan(const struct plan *, struct map projects);

/* Makes them, each with one parallel make. */
void programs_build(struct programs *, const struct plan *, const struct scope *);

/* The program of a strategy in a case. Only a timed one has layouts other than 0. Dies if it has
   changed since it was built. */
const char *program_path(const struct programs *, const struct run_case *, const char *strategy,
                         enum pass, int layout);

/* candidates.c: the strategies that can take the place of a project's roots. */

struct candidates {
  const struct site *site;
  const struct site *other; /* that of its other build, or NULL */
  bool for_header;          /* whether the program makes roots through our header's functions */
  struct list for_runtime;  /* if it makes global roots, the strategies that can replace those */
};

/* The first gives an executable that notes how the program makes roots; the second reads that. */
const char *survey_link(const struct site *);
void survey_read(struct candidates *, const char *executable);

/* Whether the strategy is a candidate, the baseline or the control. */
bool candidates_have(const struct candidates *, const char *strategy);

/* The build that the strategy's program is made of, and in whose folder it runs. */
const struct site *candidates_site(const struct candidates *, const char *strategy);

/* Links the build's programs of one project, and sets their paths. */
void candidates_link(const struct candidates *, const struct build *, const char *workload,
                     const struct scope *);

#endif

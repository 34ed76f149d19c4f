/* Links a project's program again, with more inputs and into other files. The project's own build
   makes what it always makes; harness/project/relink has the method. */
#ifndef DRIVER_BUILD_RELINK_H
#define DRIVER_BUILD_RELINK_H

#include "driver/base/process.h"
#include "driver/plan/plan.h"

/* A project that has been built. No other driver works on its program until this one ends. */
struct site {
  struct project project;
  const char *source;  /* of the compiler, as in struct order */
  const char *library; /* the compiler's standard library */
  const char *program; /* what the project's own build makes */
  const char *work;    /* a folder of ours, with no blank in its path; removed at exit */
  const char *aside;   /* where the program is while it is built again */
  const char *spy, *launch;
};

struct relink {
  const char *output; /* a path under the site's `work` */
  /* Words for the C compiler, before and after the build's own. Each --defsym among them is checked
     in the executable. */
  struct list first, last;
  /* Whether C files that inlined a bundled library of roots are compiled again with our header. */
  bool replaces_inlined;
};

/* Each runs the project's build, and dies after the build's own message if that fails. */
struct site *site_open(const struct project *, const char *source);
void site_link(const struct site *, const struct relink *, size_t count);

/* The path of one of the files of harness/project/build.mk, which it builds. */
const char *site_tool(const struct site *, const char *name);

/* The folder of several, built together with these parameters. */
const char *site_tools(const struct site *, struct list names, const char *params);

/* How to run one of the executables as the user would run the program: in its folder, under its
   name, with its arguments and its stdin. */
struct process site_invocation(const struct site *, const char *executable,
                               const struct pair *settings, size_t count);

#endif

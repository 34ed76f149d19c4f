/* Links a project's program again, with more inputs and into other files. The project's own build
   makes what it always makes; watch.c finds its link, and replay.c repeats it. */
#ifndef DRIVER_BUILD_RELINK_H
#define DRIVER_BUILD_RELINK_H

#include "driver/build/tree.h"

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

/* Each changes when the file does. The first costs nothing, and is "" if there is no file. */
const char *file_identity(const char *path);
unsigned long long file_digest(const char *path);

#endif

/* The commands of the C compiler that harness/project/spy records in a project's build. */
#ifndef DRIVER_BUILD_REPLAY_H
#define DRIVER_BUILD_REPLAY_H

#include "driver/build/build.h"

/* An input has the real path of its `file`, or of a copy if that has changed or gone. Another file
   takes its place as `prefix` and a path. */
struct word {
  const char *text, *prefix, *file;
};

/* Without the words that name an output or strip it. */
struct command {
  const char *folder, *compiler, *output; /* the last is NULL if no word names it */
  struct list variables;
  struct word *words;
  size_t count;
  bool links, compiles;
};

/* The newest first, up to one without a compiler. */
struct command *commands_recorded(const struct site *);

struct process command_again(const struct site *, const struct command *, struct relink);

/* The site's link, in which the C files that inlined a bundled library of roots are compiled with
   our header. Dies if one cannot be. */
struct command link_without_inlining(const struct site *);

/* Has the build link the program again, and sets the site's `link`, or dies with the cause. */
void watch_link(struct site *);

/* Has the build make the program and these files again. */
struct outcome watch_build(const struct site *, struct list files);

/* The executables and objects that the build has looked for. */
struct list files_seen(const struct site *);

/* Its build, with the site's compiler on PATH and this variable, which may be NULL. */
struct process build_process(const struct site *, const char *variable);

bool matches(const char *extended_glob, const char *text);

#endif

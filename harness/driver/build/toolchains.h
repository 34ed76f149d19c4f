/* Finds the compilers that an experiment asks for. */
#ifndef DRIVER_BUILD_TOOLCHAINS_H
#define DRIVER_BUILD_TOOLCHAINS_H

#include "driver/build/tree.h"

struct toolchains {
  struct toolchain *items;
  struct description *descriptions; /* one for each */
  size_t count;
};

/* Dies if two requests give one compiler, or one label. */
struct toolchains toolchains_find(const struct experiment *);

/* The value of --ocaml that finds the plan's compilers again, from any folder. */
const char *toolchains_text(const struct plan *);

#endif

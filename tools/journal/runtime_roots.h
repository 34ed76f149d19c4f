/* How to stand in front of the runtime's global-root functions. make-runtime arranges it. */
#ifndef JOURNAL_RUNTIME_ROOTS_H
#define JOURNAL_RUNTIME_ROOTS_H

#include "runtime/runtime.h"

/* Starts the definition of the function that gets the calls of one of the runtime's, whose own code
 * is then runtime_<name>. */
#define IN_FRONT_OF(name, ...)                                                                     \
  void runtime_##name(__VA_ARGS__);                                                                \
  void our_##name(__VA_ARGS__);                                                                    \
  void our_##name(__VA_ARGS__)

#endif

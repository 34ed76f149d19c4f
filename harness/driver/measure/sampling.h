/* The pass `breakdown`: where a program spends its time, by the stacks that Linux's perf samples.
 */
#ifndef DRIVER_MEASURE_SAMPLING_H
#define DRIVER_MEASURE_SAMPLING_H

#include "driver/measure/measure.h"

/* ---- perf.c ---- */

/* An inlined function has a frame too. */
struct frame {
  const char *function, *file; /* the second is "" if it is not known */
};

/* The innermost frame comes first. */
struct stack {
  struct frame *frames;
  size_t count;
  bool was_unwound; /* perf found the caller of the function that was running */
};

struct stacks {
  struct stack *items;
  size_t count;
  const char *trouble; /* why there are none, or NULL */
};

/* Runs the program, and samples its time outside the kernel, which is about so many seconds. */
struct stacks perf_sample(struct process, double seconds);

/* Of the output of `perf script`, which it cuts up. */
struct stacks stacks_read(char *script);

/* ---- attribution.c ---- */

/* Whose each function of a program is. */
struct owners {
  struct map linked;  /* has the name of each */
  struct map runtime; /* from the name of one of OCaml's to its source, such as "minor_gc.c" */
  struct list workload_paths; /* one of these is in the path of each of the workload's C files */
};

/* `library` is the folder of the compiler's standard library. */
struct owners owners_find(const char *program, const char *library, const struct workload *);

/* Never PART_KERNEL. */
enum time_part part_of(const struct owners *, const struct stack *);

#endif

/* Runs a program, so that neither it nor anything it starts outlives the driver. */
#ifndef DRIVER_BASE_PROCESS_H
#define DRIVER_BASE_PROCESS_H

#include "driver/base/list.h"

struct process {
  struct list argv;                 /* argv[0] is looked up in PATH; no shell is involved */
  struct list environment;          /* changes to ours: NAME=value sets, NAME unsets */
  const char *directory;            /* NULL: ours */
  const char *input;                /* the text of its stdin; NULL: none */
  bool show_output;                 /* its stdout and stderr go to our stderr and are not kept */
  bool show_errors;                 /* the same for its stderr alone */
  double timeout;                   /* seconds; 0: none */
  void (*meanwhile)(void *context); /* called a few times a second while it runs; may be NULL */
  void *context;
};

struct outcome {
  enum { PROCESS_EXITED, PROCESS_SIGNALLED, PROCESS_TIMED_OUT } end;
  int code;              /* exit status (127 if it could not start) or signal */
  char *output, *errors; /* its stdout and stderr; past 16 MiB of them it ends as by SIGXFSZ */
  size_t output_size;    /* for an output that holds NULs */
  bool was_paused;       /* by Ctrl-Z, which stops it together with the driver */
};

/* Returns once the program and all its descendants are gone. */
struct outcome process_run(struct process);

bool outcome_ok(const struct outcome *);

/* How it ended and the last lines of its stderr, on one line. */
char *outcome_text(const struct outcome *);

/* From now on SIGINT, SIGTERM and SIGHUP end the running programs, wait for them and print
   `message` before they end the driver. */
void process_on_interrupt(const char *message);

/* On a clock that never goes back. */
double seconds_now(void);

#endif

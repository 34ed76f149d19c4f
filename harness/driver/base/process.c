#include "driver/base/base.h"

#include <time.h>

enum { LINES_QUOTED = 3, BYTES_QUOTED = 600 };

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void run_to_its_end(void *state) {
  struct child *child = state;
  child_start(child);
  if (!child_wait(child, child->process.timeout > 0 ? child->process.timeout : INFINITY))
    child_time_out(child);
  if (child->process.spares_daemons && outcome_ok(&child->outcome))
    _exit(EXIT_SUCCESS); /* the supervisor, before it looks for children */
}

struct outcome process_run(struct process process) {
  struct child child = child_prepare(process);
  supervise(run_to_its_end, &child, sizeof child, &process);
  return child_outcome(&child);
}

bool outcome_ok(const struct outcome *outcome) {
  return outcome->end == PROCESS_EXITED && outcome->code == 0;
}

/* In printable ASCII, which JSON and terminals take whatever the program wrote. */
static char *last_lines(const char *text) {
  size_t length = strlen(text);
  if (length > BYTES_QUOTED)
    text += length - BYTES_QUOTED;
  struct list lines = list_split(text, "\r\n");
  while (lines.count > LINES_QUOTED)
    list_remove(&lines, lines.items[0]);
  char *joined = list_join(&lines, " | ");
  for (char *c = joined; *c; c++)
    if (*c == '\t')
      *c = ' ';
    else if (*c < ' ' || *c > '~')
      *c = '?';
  return joined;
}

char *outcome_text(const struct outcome *outcome) {
  const char *said = last_lines(outcome->errors), *colon = *said ? ": " : "";
  if (outcome->end == PROCESS_TIMED_OUT)
    return format("timed out%s%s", colon, said);
  if (outcome->end == PROCESS_SIGNALLED)
    return format("killed by signal %d (%s)%s%s", outcome->code, strsignal(outcome->code), colon,
                  said);
  return format("exit status %d%s%s", outcome->code, colon, said);
}

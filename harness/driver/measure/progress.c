#include "driver/measure/round.h"

#include <sys/ioctl.h>

static const double TERMINAL_PERIOD = 0.25, LOG_PERIOD = 10;
static double next_due;

bool progress_due(void) { return seconds_now() >= next_due; }

static const char *time_left(double seconds) {
  long whole = (long)seconds + 1;
  if (seconds < 0)
    return "time left unknown";
  if (whole < 60)
    return format("about %ld s left", whole);
  if (whole < 3600)
    return format("about %ld min %02ld s left", whole / 60, whole % 60);
  return format("about %ld h %02ld min left", whole / 3600, whole / 60 % 60);
}

void progress_show(size_t done, size_t total, double seconds_left, const char *doing) {
  const char *line = format("[%zu/%zu] %s; %s", done, total, time_left(seconds_left), doing);
  struct winsize window;
  bool on_terminal = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0;
  if (on_terminal)
    fprintf(stderr, "\r%.*s\033[K", (window.ws_col ? window.ws_col : 80) - 1, line);
  else
    fprintf(stderr, "%s\n", line);
  next_due = seconds_now() + (on_terminal ? TERMINAL_PERIOD : LOG_PERIOD);
}

void progress_clear(void) {
  if (isatty(STDERR_FILENO)) {
    fputs("\r\033[K", stderr);
    next_due = 0;
  }
}

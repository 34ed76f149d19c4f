#include "driver/base/base.h"

#include <stdarg.h>

static void say(const char *kind, const char *message, va_list arguments, const char *reason) {
  fflush(stdout);
  fprintf(stderr, "rootbench: %s", kind);
  vfprintf(stderr, message, arguments);
  if (reason)
    fprintf(stderr, ": %s", reason);
  fputc('\n', stderr);
}

void die(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  say("", message, arguments, NULL);
  va_end(arguments);
  exit(EXIT_TROUBLE);
}

void die_errno(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  say("", message, arguments, strerror(errno));
  va_end(arguments);
  exit(EXIT_TROUBLE);
}

void warning(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  say("warning: ", message, arguments, NULL);
  va_end(arguments);
}

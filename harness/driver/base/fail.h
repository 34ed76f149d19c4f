/* Messages for the user, on stderr. */
#ifndef DRIVER_BASE_FAIL_H
#define DRIVER_BASE_FAIL_H

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))

/* Exit statuses: something measured or compared was wrong; the command could not do its job. */
enum { EXIT_FOUND_FAULT = 1, EXIT_TROUBLE = 2 };

/* Prints "rootbench: <message>" and exits with EXIT_TROUBLE. */
_Noreturn void die(const char *message, ...) PRINTF_LIKE(1);

/* The same, followed by ": <what errno means>". */
_Noreturn void die_errno(const char *message, ...) PRINTF_LIKE(1);

/* Prints "rootbench: warning: <message>". */
void warning(const char *message, ...) PRINTF_LIKE(1);

#endif

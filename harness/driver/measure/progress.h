/* A line of progress on stderr: redrawn in place on a terminal, and printed now and then in a log.
 */
#ifndef DRIVER_MEASURE_PROGRESS_H
#define DRIVER_MEASURE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

/* Whether it is time to show the line again. */
bool progress_due(void);

/* A negative `seconds_left` is unknown. */
void progress_show(size_t done, size_t total, double seconds_left, const char *doing);

/* Makes room for other output. */
void progress_clear(void);

#endif

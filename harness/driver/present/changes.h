#ifndef DRIVER_PRESENT_CHANGES_H
#define DRIVER_PRESENT_CHANGES_H

#include "driver/analyse/comparison.h"

/* The warnings, a line for each change, and the sum of it. */
void print_comparison(const struct comparison *);

/* The verdict on today's build, in a sentence or two. */
const char *two_builds_text(const struct run *, struct two_builds);

/* Writes summary.md into the run's folder, if the run is of one project. Returns whether it is. */
bool pull_request_write(const struct run *, const char *directory);

#endif

#ifndef DRIVER_PRESENT_CHANGES_H
#define DRIVER_PRESENT_CHANGES_H

#include "driver/analyse/comparison.h"

/* The warnings, a line for each change, and the sum of it. */
void print_comparison(const struct comparison *);

#endif

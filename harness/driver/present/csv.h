/* The tables for other programs. docs/results.md names their columns. */
#ifndef DRIVER_PRESENT_CSV_H
#define DRIVER_PRESENT_CSV_H

#include "driver/analyse/metrics.h"

#include <stdio.h>

void summary_write(const struct run *, FILE *);

/* Writes summary.csv, claims.csv and, if compilers shared their rounds, compilers.csv. */
void csv_files_write(const struct analysis *, const char *directory);

#endif

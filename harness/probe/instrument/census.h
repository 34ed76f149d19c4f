/* The censuses of a run: a series over time, and the figures of the one that found most roots. */
#ifndef PROBE_CENSUS_H
#define PROBE_CENSUS_H

#include <boxroot_stats.h>

/* Forgets the series so far. An exact census is still reported. */
void census_restart(uint64_t time);
void census_take(enum boxroot_census_form form);
void census_report(void);

#endif

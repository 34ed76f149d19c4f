/* The strategy's own counters over the measurement, in total and by domain. */
#ifndef PROBE_COUNTERS_H
#define PROBE_COUNTERS_H

/* Both on the main domain. */
void counters_restart(void);
void counters_report(void);

#endif

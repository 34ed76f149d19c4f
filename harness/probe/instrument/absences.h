/* An absence is time in which a thread could have run, but the system gave its processor to
 * another. That says nothing of the GC, so pauses and latencies leave it out. A thread that sleeps
 * or waits for a lock is not absent. */
#ifndef PROBE_ABSENCES_H
#define PROBE_ABSENCES_H

#include <stdbool.h>
#include <stdint.h>

/* Nanoseconds on a clock of the calling thread's own, which stands still during its absences. */
uint64_t present_now(void);

/* Call these just inside the two ends of any work of the GC, which may nest. They take the absences
 * in between out of the pause on the timeline, and return present_now. */
uint64_t gc_work_begins(int domain);
uint64_t gc_work_ends(int domain);

/* Records a scan of the roots that ends now. `began` is what its gc_work_begins returned. */
void scan_ends(uint64_t began, int domain, bool is_minor);

/* The nanoseconds of all absences that were noticed, in all threads. */
uint64_t absences_total(void);

#endif

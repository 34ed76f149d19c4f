/* Where the figures of a run gather: through probe_metric and its kin in probe.h, and these. */
#ifndef PROBE_MEASUREMENTS_H
#define PROBE_MEASUREMENTS_H

#include "probe/probe.h"

enum { MAX_NAME = 96 };

/* A formatted name that lasts to the end of the enclosing block. */
#define NAME(...) format_name((char[MAX_NAME]){0}, __VA_ARGS__)
__attribute__((format(printf, 2, 3))) const char *format_name(char *name, const char *format, ...);

/* Reports nothing if the divisor is zero. */
void report_quotient(const char *name, const char *unit, uint64_t dividend, uint64_t divisor);
void report_note(const char *name, const char *text);
void report_peak_memory(void);

/* Moves everything reported into `result`, but for empty histograms and series. */
void measurements_collect(json_t *result);

/* reallocarray that fails the run. */
void *resize(void *items, size_t count, size_t size);

/* For an array of `count` items that only this function has ever grown. */
void *room_for_one_more(void *items, size_t count, size_t size);

#endif

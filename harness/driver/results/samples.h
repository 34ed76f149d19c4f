/* Reads samples.jsonl one line at a time into the cells of a run whose plan has been read. */
#ifndef DRIVER_RESULTS_SAMPLES_H
#define DRIVER_RESULTS_SAMPLES_H

#include "driver/results/run.h"

/* Gets a line with its newline. Returns NULL, or a message that ends the program. */
typedef char *sample_visitor(void *context, const char *line, size_t length);

/* Whether the run's folder has samples.jsonl.gz instead, which is read alike. */
bool samples_are_compressed(const char *directory);

/* Visits every complete line. A missing file has none. */
void samples_each_line(const char *directory, sample_visitor *, void *context);

/* Adds every line, then finishes. */
void samples_read(struct run *, const char *directory, const char *workload);

/* Returns NULL, or what is wrong with the sample, for the caller to free. */
char *samples_add(struct run *, json_t *sample);

/* Drops what must not be reported, derives the histograms' figures and sorts the observations. */
void samples_finish(struct run *);

#endif

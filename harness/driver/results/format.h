#ifndef DRIVER_RESULTS_FORMAT_H
#define DRIVER_RESULTS_FORMAT_H

/* The version of meta.json and samples.jsonl that this release writes. It reads all up to it. */
enum { RESULTS_FORMAT = 1 };

#endif

/* The measurements that Guillaume Munch-Maccagnoni and Gabriel Scherer publish in the ocaml-boxroot
 * repository (README.md and bench.ods, August 2022), and ours beside them. */
#ifndef DRIVER_REPORT_PUBLISHED_H
#define DRIVER_REPORT_PUBLISHED_H

#include "driver/report/document.h"
#include "driver/store/run.h"

/* Their time of one strategy over another's, on the compiler of theirs that has the same major
 * version as the case's; NAN if they give none. */
double published_ratio(const struct run_case *, const char *strategy, const char *other);

/* Whether the run timed any case that they did. */
bool has_published_cases(const struct run *);

void write_published(struct document *, const struct run *);

#endif

/* The claims of Boxroot's authors, as bounds on paired ratios of time. */
#ifndef DRIVER_REPORT_CLAIMS_H
#define DRIVER_REPORT_CLAIMS_H

#include "driver/report/document.h"
#include "driver/store/run.h"

/* A sentence for each compiler, that counts the verdicts. */
void claims_check(const struct plan *);

/* Whether a test of the case has an interval that includes its bound. */
bool case_is_open(const struct run *, const struct run_case *);

void add_claim_findings(struct list *findings, const struct run *);

void write_claims(struct document *, const struct run *);

#endif

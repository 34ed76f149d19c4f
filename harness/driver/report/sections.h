/* The parts of a report. */
#ifndef DRIVER_REPORT_SECTIONS_H
#define DRIVER_REPORT_SECTIONS_H

#include "driver/report/document.h"
#include "driver/results/sweep.h"

/* findings.c */
void write_findings(struct document *, const struct run *, const struct sweeps *);

/* noise.c */
void write_noise_floor(struct document *, const struct run *);

/* One sentence on how far the control strayed from its baseline. */
const char *noise_sentence(const struct run *);

/* tables.c */
void write_case_tables(struct document *, const struct run *, bool everything);

/* record.c */
void write_conformance(struct document *, const struct run *);
void write_how_to_repeat(struct document *, const struct run *);

/* problems.c */
void write_problems(struct document *, const struct run *);

/* A sentence for each way in which strategies went wrong. */
void add_problem_findings(struct list *findings, const struct run *);

/* terminal.c */
void print_closing_table(const struct run *, const struct sweeps *);

#endif

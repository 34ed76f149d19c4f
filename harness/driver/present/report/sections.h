/* The parts of a report. */
#ifndef DRIVER_PRESENT_REPORT_SECTIONS_H
#define DRIVER_PRESENT_REPORT_SECTIONS_H

#include "driver/present/figures/gallery.h"
#include "driver/present/report/document.h"

struct report {
  const struct analysis *analysis;
  const struct gallery *gallery;
  const char *way_to_figures; /* from the run's folder, with a final slash */
  struct document *document;
};

/* Each of these writes one section under its heading. */
void write_claims(const struct report *);
void write_evidence(const struct report *);
void write_published(const struct report *);
void write_answers(const struct report *);
void write_compilers(const struct report *);
void write_findings(const struct report *);
void write_case_tables(const struct report *);
void write_descriptions(const struct report *);
void write_problems(const struct report *);
void write_conformance(const struct report *);
void write_noise_floor(const struct report *);
void write_how_to_repeat(const struct report *);

/* The figures that have this heading, each with links to its numbers. */
void write_figures(const struct report *, const char *heading);
struct link figure_link(const struct figure *);

/* To the case's tables. The anchor is NULL if the report leaves them out. */
struct link case_link(const struct report *, const struct run_case *);

/* The published ratio; "none" if only ours is known. */
const char *published_text(const struct trial *);

/* For each command that would test what is untested, a sentence. */
struct list untested_advice(const struct analysis *);

/* The command, with the run's compilers added unless it names some. */
const char *with_compilers(const struct run *, const char *command);

/* One sentence on how far the control strayed from its baseline. */
const char *noise_sentence(const struct run *);

/* A sentence for each way in which strategies went wrong. */
struct list problem_sentences(const struct analysis *);

#endif

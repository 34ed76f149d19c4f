/* Whether the run was quiet enough, which cases to distrust, and how to add rounds. */
#include "driver/present/report/report.h"

struct trust {
  const char *style, *verdict, *reason;
};

static struct trust trust_of(const struct run *run, struct noise noise) {
  if (isnan(noise.stray))
    return (struct trust){"untested", "The noise is unknown.", "No control was measured."};
  if (isnan(noise.typical))
    return (struct trust){"fails", "This run has too few rounds to show any difference.",
                          format("A 95%% interval needs %d. The baseline differed from itself by "
                                 "up to %.1f%%.",
                                 ROUNDS_FOR_INTERVAL, 100 * noise.stray)};
  const char *reason = format("The baseline ÷ itself is known to ±%.1f%% in the median case; a "
                              "quiet run has ±%g%% or less.",
                              100 * noise.typical, 100 * QUIET_RUN);
  if (noise.typical > QUIET_RUN)
    return (struct trust){"fails", "This run was noisy.", reason};
  if (noise.noisy.count == 1)
    return (struct trust){"inconclusive", "This run was quiet enough, but for one case.", reason};
  if (noise.noisy.count > 1)
    return (struct trust){
        "inconclusive", format("This run was quiet enough, but for %zu cases.", noise.noisy.count),
        reason};
  if (run->plan.metric == PASS_INSTRUCTIONS)
    return (struct trust){"holds", "This run counts instructions, which noise does not change.",
                          "Counts miss the cost of the caches, so confirm a gain in time."};
  return (struct trust){"holds", "This run was quiet enough.", reason};
}

const char *trust_text(const struct run *run) {
  struct trust trust = trust_of(run, noise_of(run));
  return format("%s %s", trust.verdict, trust.reason);
}

static void write_noisy_cases(const struct report *report, struct sweep noisy) {
  enum { MOST_NAMED = 8 };
  struct link links[MOST_NAMED + 1];
  size_t count = 0;
  for (; count < noisy.count && count < MOST_NAMED; count++) {
    const struct run_case *c = noisy.cases[count];
    links[count] = case_link(report, c);
    links[count].text =
        format("%s (%.0f%%)", links[count].text, 100 * case_noise(report->analysis->run, c));
  }
  if (noisy.count > MOST_NAMED)
    links[count++] =
        (struct link){format("and %zu more, whose tables say so", noisy.count - MOST_NAMED), NULL};
  if (count > 0)
    document_links(report->document,
                   "Distrust these cases, where noise alone may move a ratio by:", links, count);
}

/* The folder that holds this one, as an option would give it; NULL if it is the usual one. */
static const char *unusual_parent(const char *folder, const char *usual) {
  const char *parent = real_path(format("%s/..", folder));
  return real_path(usual) && same(parent, real_path(usual)) ? NULL : parent;
}

/* A run that did not begin with `make bench`, or that does not record its programs, has no such
 * command. */
static const char *more_rounds_command(const struct report *report, double precision) {
  const struct run *run = report->analysis->run;
  if (!after(run->meta.command, "make ") || !run->meta.executable_count || !run->plan.layouts)
    return NULL;
  const char *name = strrchr(report->directory, '/'), *figures = report->gallery->directory;
  struct request folders = {.results = unusual_parent(report->directory, "results")};
  if (same(strrchr(figures, '/'), name))
    folders.plots = unusual_parent(figures, "plots");
  return format("%s %s=%g%%", resume_advice(&folders, name + 1),
                home_is_installed() ? "--precision" : "PRECISION", 100 * precision);
}

void write_trust(const struct report *report) {
  const double FINER = 0.02;
  const struct run *run = report->analysis->run;
  struct noise noise = noise_of(run);
  struct trust trust = trust_of(run, noise);
  struct list problems = problem_sentences(report->analysis);
  document_verdict(report->document, trust.style, trust.verdict, trust.reason);
  write_noisy_cases(report, noise.noisy);
  document_list(report->document, &problems);
  if (isnan(noise.stray) || run->plan.metric == PASS_INSTRUCTIONS)
    return; /* only timed rounds can be added */
  bool is_quiet = noise.typical <= QUIET_RUN && noise.noisy.count == 0;
  const char *command = more_rounds_command(report, is_quiet ? FINER : QUIET_RUN);
  if (command) {
    document_paragraph(report->document, "To add rounds, on the same machine:");
    document_command(report->document, command);
  } else {
    document_links(report->document, "For narrower intervals, ask for more rounds when you",
                   &(struct link){"repeat it", "#how-to-repeat"}, 1);
  }
}

#include "try/side.h"

#include <signal.h>

enum { LONGEST_QUOTE = 120 };

static const char *advice_after(const struct outcome *outcome) {
  if (outcome->end == PROCESS_TIMED_OUT)
    return ". --timeout SECONDS gives it longer";
  if (outcome->end == PROCESS_EXITED)
    return format(". If that status is right, add --status %d", outcome->code);
  return "";
}

/* `how` says what was done to the program, or is "". */
static struct output rehearse(struct running running, const char *how, const struct run_case *c,
                              const struct plan *plan) {
  struct outcome outcome = process_run(running_invocation(running, c, plan, false).process);
  if (has_right_status(running.side->manifest, &outcome))
    return compared_output(&running, &outcome);
  if (outcome.end == PROCESS_SIGNALLED && outcome.code == SIGXFSZ)
    die("%s prints more than the limit of 16 MiB; --check status discards its stdout", c->workload);
  fprintf(stderr, "%s", *outcome.errors ? outcome.errors : outcome.output);
  outcome.errors = "";
  die("%s failed%s (%s); nothing was measured%s", c->workload, how, outcome_text(&outcome),
      running.version ? "" : advice_after(&outcome));
}

/* The first line of `one` that differs from the other's. */
static const char *differing_line(struct output one, struct output other) {
  const char *line = one.bytes;
  for (size_t i = 0; i < one.size && i < other.size && one.bytes[i] == other.bytes[i]; i++)
    if (one.bytes[i] == '\n')
      line = one.bytes + i + 1;
  return one_line(format("%.*s", (int)MIN(strcspn(line, "\n"), LONGEST_QUOTE), line));
}

static void require_equal(const char *complaint, const char *label_a, struct output a,
                          const char *label_b, struct output b) {
  if (a.size != b.size || memcmp(a.bytes, b.bytes, a.size) != 0)
    die("%s:\n  %s%s\n  %s%s\nTo check less, --ignore PATTERN leaves out the lines that match, "
        "and --check status all of them",
        complaint, label_a, differing_line(a, b), label_b, differing_line(b, a));
}

static struct running as_saved(const struct side *side, const struct side *today,
                               const char *version, const struct run_case *c) {
  side_restore(side, version, side->copy.root);
  return (struct running){side, version, side->copy.root, command_line_of(side, today, c)};
}

/* Builds that print different things may do different work, so their times are not compared. */
void rehearse_sides(struct side *today, struct side *other, struct cases cases) {
  for (size_t i = 0; i < cases.count; i++) {
    const struct run_case *c = cases.items[i];
    struct running running = as_saved(today, today, NULL, c);
    struct output first = rehearse(running, "", c, cases.plan);
    require_equal(format("the output of %s varies from run to run", c->workload), "", first, "",
                  rehearse(running, "", c, cases.plan));
    if (!other)
      continue;
    other_build_share_inputs(today, other, running.line);
    require_equal("the two builds print different things", "today's: ", first, "other:   ",
                  rehearse(as_saved(other, today, NULL, c), " in the other build", c, cases.plan));
  }
  side_learn_executables(today);
  if (other)
    side_learn_executables(other);
}

void rehearse_version(const struct side *side, const char *version, const char *how,
                      struct cases cases) {
  for (size_t i = 0; i < cases.count; i++)
    rehearse(as_saved(side, side, version, cases.items[i]), how, cases.items[i], cases.plan);
}

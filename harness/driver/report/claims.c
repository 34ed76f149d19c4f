#include "driver/report/claims.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/report/published.h"
#include "driver/results/summary.h"
#include "driver/results/sweep.h"
#include "driver/results/wording.h"

#include <stdlib.h>

/* A claim has the worst verdict of its tests. */
enum verdict { REPRODUCED, INCONCLUSIVE, NOT_REPRODUCED, VERDICT_COUNT };
static const char *const verdict_names[] = {"reproduced", "inconclusive", "not reproduced"};

struct test {
  const char *workload, *strategy, *other;
  enum { BELOW, ABOVE } side;
  double bound;
};

/* Where the authors use words, the bound is a round number that their own figures meet. */
static const struct claim {
  const char *words;
  struct test tests[4]; /* up to one without a workload */
} claims[] = {
    {"Plain global roots cost far more than generational ones when many roots live",
     {{"permutations", "global", "generational", ABOVE, 2}}},
    {"boxroot beats generational roots on all three workloads",
     {{"permutations", "boxroot", "generational", BELOW, 1},
      {"synthetic", "boxroot", "generational", BELOW, 1},
      {"globroots", "boxroot", "generational", BELOW, 1}}},
    {"boxroot is close to keeping the value in the OCaml heap",
     {{"permutations", "boxroot", "ocaml", BELOW, 1.5},
      {"synthetic", "boxroot", "ocaml", BELOW, 1.5},
      {"globroots", "boxroot", "ocaml", BELOW, 1.5}}},
    {"With caller-roots, boxroot overtakes local roots as N grows",
     {{"local_roots", "boxroot", "local", BELOW, 1}}},
    {"Thread safety and remote deletion cost little",
     {{"local_roots", "boxroot", "boxroot_unsafe", BELOW, 1.35},
      {"local_roots", "boxroot_remote", "boxroot", BELOW, 1.35}}},
};

/* local_roots is judged at its greatest depth, which must be past the published crossing. */
static const struct run_case *case_of(const struct run *run, const char *ocaml,
                                      const struct test *test) {
  enum { LEAST_DEPTH = 10 };
  if (!same(test->workload, "local_roots"))
    return tagged_case(run, ocaml, "global_roots", test->workload);
  struct sweep sweep = local_roots_sweep(run, ocaml, "caller");
  const struct run_case *deepest = sweep.count ? sweep.cases[sweep.count - 1] : NULL;
  return deepest && case_number(deepest, "depth") >= LEAST_DEPTH ? deepest : NULL;
}

static enum verdict judge(const struct test *test, struct estimate ratio) {
  if (ratio.high < test->bound)
    return test->side == BELOW ? REPRODUCED : NOT_REPRODUCED;
  if (ratio.low > test->bound)
    return test->side == ABOVE ? REPRODUCED : NOT_REPRODUCED;
  return INCONCLUSIVE;
}

/* Adds the test's row to `evidence`, unless that is NULL. */
static enum verdict run_test(const struct run *run, const char *ocaml, const struct claim *claim,
                             const struct test *test, struct table *evidence) {
  const struct run_case *c = case_of(run, ocaml, test);
  const struct cell *cell = case_cell(c, test->strategy), *other = case_cell(c, test->other);
  struct estimate ratio = paired_ratio(cell, other, "time");
  enum verdict verdict = judge(test, ratio);
  if (!evidence)
    return verdict;

  bool lacks_first = cell_median(cell, "time").n == 0;
  double published = c ? published_ratio(c, test->strategy, test->other) : NAN;
  table_number(evidence, format("%td", claim - claims + 1), (double)(claim - claims));
  table_word(evidence,
             c ? format("%s (%s)", test->workload, case_settings_text(c, NULL)) : test->workload);
  table_word(evidence, format("%s ÷ %s %s %g", test->strategy, test->other,
                              test->side == BELOW ? "below" : "above", test->bound));
  table_number(evidence, ratio_text(ratio), ratio.value);
  table_number(evidence, quantity(published, "ratio"), published);
  table_word(evidence, verdict == REPRODUCED       ? "holds"
                       : verdict == NOT_REPRODUCED ? "does not hold"
                       : !isnan(ratio.low)         ? "the interval includes the bound"
                       : ratio.n                   ? "too few rounds"
                                 : format("%s: %s", lacks_first ? test->strategy : test->other,
                                          cell_absence(lacks_first ? cell : other)));
  return verdict;
}

static enum verdict test_claim(const struct run *run, const char *ocaml, const struct claim *claim,
                               struct table *evidence) {
  enum verdict worst = REPRODUCED;
  for (const struct test *test = claim->tests; test->workload; test++) {
    enum verdict verdict = run_test(run, ocaml, claim, test, evidence);
    worst = verdict > worst ? verdict : worst;
  }
  return worst;
}

void add_claim_findings(struct list *findings, const struct run *run) {
  for (size_t i = 0; i < run->compilers.count; i++) {
    int counts[VERDICT_COUNT] = {0};
    for (const struct claim *claim = claims; claim < claims + COUNT_OF(claims); claim++)
      counts[test_claim(run, run->compilers.items[i], claim, NULL)]++;
    list_add_format(findings,
                    "The %zu claims of Boxroot's authors, on OCaml %s: %d reproduced, %d not "
                    "reproduced, %d inconclusive.",
                    COUNT_OF(claims), run->compilers.items[i], counts[REPRODUCED],
                    counts[NOT_REPRODUCED], counts[INCONCLUSIVE]);
  }
}

void write_claims(struct document *document, const struct run *run) {
  document_paragraph(document,
                     "A claim is reproduced if the whole 95% interval of each of its ratios is on "
                     "the claimed side of the bound, not reproduced if any is wholly on the other "
                     "side, and otherwise inconclusive. The bounds are our reading of the words. A "
                     "verdict holds for this machine and the sizes shown.");
  for (size_t i = 0; i < run->compilers.count; i++) {
    const char *ocaml = run->compilers.items[i];
    struct table verdicts = {.caption = format("Verdicts on OCaml %s", ocaml),
                             .columns = LIST("no.", "claim", "verdict")};
    struct table evidence = {.caption = format("Evidence on OCaml %s", ocaml),
                             .columns =
                                 LIST("no.", "case", "test", "ours [95%]", "published", "outcome")};
    for (size_t j = 0; j < COUNT_OF(claims); j++) {
      table_number(&verdicts, format("%zu", j + 1), (double)j);
      table_word(&verdicts, claims[j].words);
      table_word(&verdicts, verdict_names[test_claim(run, ocaml, &claims[j], &evidence)]);
    }
    document_table(document, &verdicts);
    document_table(document, &evidence);
  }
}

void claims_check(const struct plan *plan) {
  if (plan->claims.count > 0)
    die("%s: an experiment cannot have claims of its own", plan->claims.items->where);
}

bool case_is_open(const struct run *run, const struct run_case *c) {
  for (const struct claim *claim = claims; claim < claims + COUNT_OF(claims); claim++)
    for (const struct test *test = claim->tests; test->workload; test++) {
      struct estimate ratio =
          paired_ratio(case_cell(c, test->strategy), case_cell(c, test->other), "time");
      if (case_of(run, c->ocaml, test) == c && ratio.n && judge(test, ratio) == INCONCLUSIVE)
        return true;
    }
  return false;
}

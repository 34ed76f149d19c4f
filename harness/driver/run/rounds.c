/* A round runs each strategy of a case once, back to back and in shuffled order, so that a ratio
   within it sees little drift. All cases have a round before any has its next, so that the rounds
   of a case are spread over the run and their spread includes the machine's slow changes. */
#include "driver/run/rounds.h"

#include "driver/base/digest.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/random.h"
#include "driver/base/text.h"
#include "driver/report/commands.h"
#include "driver/run/conformance.h"
#include "driver/run/measure.h"
#include "driver/run/progress.h"

#include <stdlib.h>
#include <string.h>

static const char *pass_of(const struct bench *bench, enum stage stage) {
  return stage == PROBED ? "probe" : bench->plan->experiment.metric;
}

static json_t *checked(json_t *result, const struct case_ledger *page) {
  const char *checksum = text_at(result, "checksum");
  if (!same(text_at(result, "status"), "ok") || !page->checksum || same(checksum, page->checksum))
    return result;
  json_t *failure = unmeasured("failed", format("wrong checksum: %s, where %s gave %s", checksum,
                                                page->witness, page->checksum));
  json_decref(result);
  return failure;
}

static json_t *result_of(const struct bench *bench, const struct case_ledger *page,
                         struct account *account, enum stage stage) {
  char *objection = conformance_objection(json_object_get(bench->store->meta, "conformance"),
                                          text_at(page->json, "ocaml"), account->strategy);
  if (objection)
    return unmeasured("failed", objection);
  struct invocation invocation =
      invocation_of(program_path(bench->programs, page->json, account->strategy, stage == PROBED),
                    page->json, bench->plan->stored);
  double start = seconds_now();
  json_t *result = checked(measure(&invocation, pass_of(bench, stage)), page);
  account->seconds = seconds_now() - start;
  if (stage == TIMED && account->done[TIMED] == 0)
    add_hardware_counts(result, &invocation);
  invocation_free(&invocation);
  return result;
}

static void take_sample(const struct bench *bench, struct case_ledger *page,
                        struct account *account, enum stage stage) {
  char *identity = case_identity(page->json);
  int round = account->done[stage];
  if (progress_due()) {
    double seconds;
    size_t done = bench->ledger->samples, owed = ledger_owed(bench->ledger, &seconds);
    char *doing = format("%s round %d, %s, %s", pass_of(bench, stage), round + 1, identity,
                         account->strategy);
    progress_show(done, done + owed, seconds, doing);
    free(doing);
  }
  json_t *sample = json_pack("{ss ss ss ss ss si ss}", "ocaml", text_at(page->json, "ocaml"),
                             "workload", text_at(page->json, "workload"), "case",
                             text_at(page->json, "case"), "strategy", account->strategy, "pass",
                             pass_of(bench, stage), "round", round, "host", bench->host);
  json_t *result = result_of(bench, page, account, stage);
  json_object_update_missing(sample, result);
  store_append(bench->store, sample);
  ledger_enter(sample, bench->ledger);
  const char *status = text_at(sample, "status");
  if (same(status, "failed") || same(status, "timeout")) {
    progress_clear();
    fprintf(stderr, "%s: %s in %s: %s\n", status, account->strategy, identity,
            text_at(sample, "cause"));
  }
  json_decref(result);
  json_decref(sample);
  free(identity);
}

/* The order depends on the seed, the case and the round alone, so resuming keeps to it. */
static size_t *shuffled(const struct bench *bench, const struct case_ledger *page, enum stage stage,
                        int round) {
  char *identity = case_identity(page->json);
  char *key = format("%lld %s %d %d", bench->plan->experiment.seed, identity, stage, round);
  size_t *order = xcalloc(page->count, sizeof *order);
  random_permutation(&(struct random){digest(DIGEST_START, key, strlen(key))}, order, page->count);
  free(identity);
  free(key);
  return order;
}

static void run_round(const struct bench *bench, struct case_ledger *page, enum stage stage,
                      int round) {
  if (round >= page->rounds[stage])
    return;
  size_t *order = shuffled(bench, page, stage, round);
  for (size_t i = 0; i < page->count; i++) {
    /* The baseline goes out of turn once, to give the checksum that the others must match. */
    struct account *turns[] = {page->checksum ? NULL : page->accounts, &page->accounts[order[i]]};
    for (size_t j = 0; j < COUNT_OF(turns); j++)
      if (turns[j] && turns[j]->done[stage] == round && !turns[j]->closed[stage])
        take_sample(bench, page, turns[j], stage);
  }
  free(order);
}

static bool is_imprecise(const struct bench *bench, const struct case_ledger *page) {
  return page->rounds[TIMED] > 0 &&
         report_widest_interval(bench->store->directory, text_at(page->json, "ocaml"),
                                text_at(page->json, "workload"),
                                text_at(page->json, "case")) > bench->plan->precision;
}

/* Goes round the cases that are not yet precise, giving each one more round. */
static void refine(const struct bench *bench) {
  const struct ledger *ledger = bench->ledger;
  double deadline = seconds_now() + bench->plan->budget;
  bool *settled = xcalloc(ledger->count, sizeof *settled);
  size_t open = ledger->count, short_of_it = 0, added = 0;
  for (size_t i = 0; open > 0; i = (i + 1) % ledger->count) {
    if (settled[i])
      continue;
    struct case_ledger *page = &ledger->cases[i];
    bool imprecise = is_imprecise(bench, page);
    if (imprecise && seconds_now() < deadline && page->rounds[TIMED] < MAX_ROUNDS) {
      run_round(bench, page, TIMED, page->rounds[TIMED]++);
      added++;
    } else {
      settled[i] = true;
      short_of_it += imprecise;
      open--;
    }
  }
  free(settled);
  progress_clear();
  fprintf(stderr, "Added %zu rounds for a precision of %g%%.\n", added,
          100 * bench->plan->precision);
  if (short_of_it > 0)
    warning("%zu of %zu cases are not that precise, after the budget of %g s or %d rounds",
            short_of_it, ledger->count, bench->plan->budget, MAX_ROUNDS);
}

void run_rounds(const struct bench *bench) {
  for (enum stage stage = TIMED; stage < STAGES; stage++)
    for (int round = 0; round < MAX_ROUNDS; round++)
      for (size_t i = 0; i < bench->ledger->count; i++)
        run_round(bench, &bench->ledger->cases[i], stage, round);
  if (bench->plan->precision > 0)
    refine(bench);
  progress_clear();
}

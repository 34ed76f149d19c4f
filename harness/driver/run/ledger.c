#include "driver/run/ledger.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/plan/plan.h"

#include <stdlib.h>
#include <sys/param.h>

static struct case_ledger open_case(const json_t *a_case) {
  const json_t *strategies = json_object_get(a_case, "strategies");
  struct case_ledger page = {
      .json = a_case,
      .rounds = {(int)number_at(a_case, "rounds"), (int)number_at(a_case, "probe_rounds")},
      .count = json_array_size(strategies),
      .accounts = xcalloc(json_array_size(strategies), sizeof *page.accounts),
  };
  for (size_t i = 0; i < page.count; i++) {
    page.accounts[i].strategy = json_string_value(json_array_get(strategies, i));
    page.accounts[i].closed[PROBED] = same(page.accounts[i].strategy, CONTROL);
  }
  return page;
}

struct ledger ledger_open(const json_t *cases) {
  struct ledger ledger = {.count = json_array_size(cases), .index = json_object()};
  ledger.cases = xcalloc(ledger.count, sizeof *ledger.cases);
  for (size_t i = 0; i < ledger.count; i++) {
    ledger.cases[i] = open_case(json_array_get(cases, i));
    char *identity = case_identity(ledger.cases[i].json);
    json_object_set_new(ledger.index, identity, json_integer((json_int_t)i));
    free(identity);
  }
  return ledger;
}

struct case_ledger *ledger_case(const struct ledger *ledger, const json_t *sample) {
  char *identity = case_identity(sample);
  const json_t *place = json_object_get(ledger->index, identity);
  free(identity);
  return place ? &ledger->cases[json_integer_value(place)] : NULL;
}

static struct account *account_of(const struct case_ledger *page, const char *strategy) {
  for (size_t i = 0; page && i < page->count; i++)
    if (same(page->accounts[i].strategy, strategy))
      return &page->accounts[i];
  return NULL;
}

void ledger_enter(const json_t *sample, void *context) {
  struct ledger *ledger = context;
  struct case_ledger *page = ledger_case(ledger, sample);
  const char *strategy = text_at(sample, "strategy"), *status = text_at(sample, "status");
  struct account *account = account_of(page, strategy);
  if (!account)
    die("a sample of '%s' in '%s' is not of this run's plan", strategy, case_identity(sample));
  enum stage stage = same(text_at(sample, "pass"), "probe") ? PROBED : TIMED;
  account->done[stage]++;
  /* Rounds that --precision began are owed by the whole case. */
  page->rounds[stage] = MAX(page->rounds[stage], account->done[stage]);
  ledger->samples++;
  ledger->failures += same(status, "failed");
  if (!same(status, "ok")) {
    account->closed[PROBED] = true;
    account->closed[TIMED] |= stage == TIMED || same(status, "failed");
  } else if (!page->checksum) {
    page->checksum = xstrdup(text_at(sample, "checksum"));
    page->witness = xstrdup(strategy);
  }
}

int rounds_owed(const struct case_ledger *page, const struct account *account, enum stage stage) {
  return account->closed[stage] ? 0 : page->rounds[stage] - account->done[stage];
}

/* An account that has not run yet is taken to cost the mean of those that have. */
size_t ledger_owed(const struct ledger *ledger, double *seconds) {
  size_t owed = 0, owed_blind = 0, seen = 0;
  double known = 0, seen_seconds = 0;
  for (const struct case_ledger *page = ledger->cases; page < ledger->cases + ledger->count; page++)
    for (const struct account *account = page->accounts; account < page->accounts + page->count;
         account++) {
      int rounds = rounds_owed(page, account, TIMED) + rounds_owed(page, account, PROBED);
      owed += rounds;
      owed_blind += account->seconds > 0 ? 0 : rounds;
      known += rounds * account->seconds;
      seen += account->seconds > 0;
      seen_seconds += account->seconds;
    }
  *seconds = seen ? known + (double)owed_blind * seen_seconds / (double)seen : -1;
  return owed;
}

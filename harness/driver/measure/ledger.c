#include "driver/measure/measure.h"

struct ledger ledger_open(const struct plan *plan) {
  struct ledger ledger = {.plan = plan, .pages = allocate(plan->case_count, sizeof(struct page))};
  for (size_t i = 0; i < plan->case_count; i++) {
    const struct run_case *c = &plan->cases[i];
    struct page *page = &ledger.pages[i];
    *page =
        (struct page){.of = c, .accounts = allocate(c->strategies.count, sizeof(struct account))};
    const struct supplier *supplier = plan_workload(plan, c->workload)->supplier;
    if (supplier && plan->method == METHOD_AUTO)
      page->why_alone = supplier->why_alone;
    for (size_t j = 0; j < c->strategies.count; j++)
      for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        page->accounts[j].rounds[pass] = case_rounds(c, c->strategies.items[j], pass);
  }
  return ledger;
}

static struct page *page_of(const struct ledger *ledger, const struct sample *sample) {
  return &ledger->pages[sample->of - ledger->plan->cases];
}

bool ledger_has(const struct ledger *ledger, const struct sample *sample) {
  return isset(page_of(ledger, sample)->accounts[sample->strategy].done[sample->pass],
               sample->round);
}

void account_sit_out(struct account *account, enum pass pass, int round) {
  for (; account->rounds[pass] < round; account->rounds[pass]++) {
    setbit(account->done[pass], account->rounds[pass]);
    account->done_count[pass]++;
  }
}

/* Of a sample that is not ok. A failure closes every pass. Anything else closes its own and the
   more instrumented ones, but a program that was only stopped past its bound is timed again. */
static void close_passes(struct account *account, const struct sample *sample, enum pass timed) {
  bool failed = sample->status == STATUS_FAILED;
  account->closed[PASS_BREAKDOWN] = true;
  if (failed || sample->pass != PASS_BREAKDOWN)
    account->closed[PASS_PROBE] = true;
  if (failed || (sample->pass < PASS_PROBE && sample->more_than == 0))
    account->closed[timed] = true;
}

const char *ledger_enter(void *context, const struct sample *sample) {
  struct ledger *ledger = context;
  struct page *page = page_of(ledger, sample);
  struct account *account = &page->accounts[sample->strategy];
  enum pass pass = sample->pass;
  account_sit_out(account, pass, sample->round);
  if (!ledger_has(ledger, sample))
    account->done_count[pass]++;
  setbit(account->done[pass], sample->round);
  account->rounds[pass] = MAX(account->rounds[pass], sample->round + 1);
  if (pass == PASS_TIME && page->clocks[sample->round] == NO_CLOCK)
    page->clocks[sample->round] = sample->clock;
  if (pass == PASS_TIME)
    account->seconds = sample->time + sample->more_than;
  if (sample->method == METHOD_INTERLEAVED)
    page->took_turns = true;
  if (*sample->why_alone && !page->why_alone)
    page->why_alone = keep(copy(sample->why_alone));
  ledger->samples++;
  if (sample->status == STATUS_FAILED)
    ledger->failures++;
  if (sample->status != STATUS_OK) {
    close_passes(account, sample, ledger->plan->metric);
  } else if (!page->checksum) {
    page->checksum = keep(copy(sample->checksum));
    page->witness = sample->of->strategies.items[sample->strategy];
  }
  return NULL;
}

bool page_owes(const struct page *page, size_t strategy, enum pass pass, int round) {
  const struct account *account = &page->accounts[strategy];
  return round < account->rounds[pass] && !account->closed[pass] &&
         !isset(account->done[pass], round);
}

static size_t account_owed(const struct account *account) {
  size_t owed = 0;
  for (enum pass pass = 0; pass < PASS_COUNT; pass++)
    if (!account->closed[pass])
      owed += account->rounds[pass] - account->done_count[pass];
  return owed;
}

size_t page_owed(const struct page *page) {
  size_t owed = 0;
  for (size_t i = 0; i < page->of->strategies.count; i++)
    owed += account_owed(&page->accounts[i]);
  return owed;
}

/* An account that has not run yet is taken to cost the mean of those that have. */
size_t ledger_owed(const struct ledger *ledger, double *seconds) {
  size_t owed = 0, owed_blind = 0, seen = 0;
  double known = 0, seen_seconds = 0;
  for (const struct page *page = ledger->pages; page < ledger->pages + ledger->plan->case_count;
       page++)
    for (size_t i = 0; i < page->of->strategies.count; i++) {
      const struct account *account = &page->accounts[i];
      size_t rounds = account_owed(account);
      owed += rounds;
      if (account->seconds > 0)
        seen++;
      else
        owed_blind += rounds;
      known += (double)rounds * account->seconds;
      seen_seconds += account->seconds;
    }
  *seconds = seen ? known + (double)owed_blind * seen_seconds / (double)seen : -1;
  return owed;
}

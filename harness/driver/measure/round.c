#include "driver/measure/round.h"

/* Each strategy goes through the layouts in turn, and the control is never in the baseline's. */
static int layout_of(const struct round *round, size_t place) {
  long long layouts = round->pass == PASS_TIME ? round->plan->layouts : 1;
  long long stride = (layouts / 2) | 1; /* about half way round, and odd */
  return (int)((round->number + place * stride) % layouts);
}

/* The order depends on the seed, the case and the round alone, so resuming keeps to it. */
static void line_up(struct round *round) {
  const struct list *strategies = &round->first->of->strategies;
  size_t total = strategies->count * round->plan->toolchain_count;
  size_t *order = allocate(total, sizeof *order);
  const char *key = format("%lld %s %d %d", round->plan->seed, case_identity(round->first->of),
                           round->pass == PASS_PROBE, round->number);
  random_permutation(&(struct random){text_digest(key)}, order, total);
  round->count = 0;
  for (size_t i = 0; i < total; i++) {
    size_t compiler = order[i] / strategies->count, place = order[i] % strategies->count;
    struct page *page = round->first + compiler * plan_job_count(round->plan);
    const char *strategy = strategies->items[place];
    if (round->pass == PASS_TIME && round->clock == NO_CLOCK)
      round->clock = page->clocks[round->number];
    if (!round->why_alone)
      round->why_alone = page->why_alone;
    if (page_owes(page, place, round->pass, round->number))
      *PUSH(round->entrants, round->count) =
          (struct entrant){page, &page->accounts[place], strategy, layout_of(round, place),
                           .is_baseline = place == 0 || same(strategy, CONTROL)};
  }
  round->attempts = allocate(round->count, sizeof *round->attempts);
}

void round_show_progress(const struct round *round, const char *who) {
  if (!progress_due())
    return;
  double seconds;
  size_t done = round->bench->ledger->samples, owed = ledger_owed(round->bench->ledger, &seconds);
  progress_show(done, done + owed, seconds,
                format("%s round %d, %s, %s", pass_names[round->pass], round->number + 1,
                       case_identity(round->first->of), who));
}

/* The baseline and the control each outvote all the others, and the baseline breaks a tie. */
static size_t votes_for(const struct round *round, size_t index) {
  const struct entrant *entrant = &round->entrants[index];
  const char *checksum = round->attempts[index].result.checksum;
  size_t votes = 0;
  for (size_t i = 0; i < round->count; i++) {
    const char *theirs = round->attempts[i].result.checksum;
    if (round->entrants[i].page == entrant->page && theirs && same(theirs, checksum))
      votes += round->entrants[i].is_baseline ? 2 * round->count : 2;
  }
  bool is_first_strategy = entrant->account == &entrant->page->accounts[0];
  return is_first_strategy ? votes + 1 : votes;
}

/* In its first round, a case takes the baseline's checksum as the right one, or failing that
   anybody's. But a baseline that disagrees with its own control is flaky, and the others decide. */
static void choose_checksum(const struct round *round, struct page *page) {
  size_t best = 0;
  for (size_t i = 0; i < round->count; i++) {
    const struct entrant *entrant = &round->entrants[i];
    const char *checksum = round->attempts[i].result.checksum;
    if (!checksum || entrant->page != page)
      continue;
    size_t votes = votes_for(round, i);
    if (votes > best) {
      best = votes;
      page->checksum = keep(copy(checksum));
      page->witness = entrant->strategy;
    }
  }
}

static void fail_wrong_checksums(const struct round *round) {
  for (size_t i = 0; i < round->count; i++)
    if (!round->entrants[i].page->checksum)
      choose_checksum(round, round->entrants[i].page);
  for (size_t i = 0; i < round->count; i++) {
    const struct entrant *entrant = &round->entrants[i];
    const struct page *page = entrant->page;
    struct attempt *attempt = &round->attempts[i];
    if (attempt->result.status != STATUS_OK || same(attempt->result.checksum, page->checksum))
      continue;
    const char *cause =
        format("wrong checksum: %s, where %s gave %s%s%s", attempt->result.checksum, page->witness,
               page->checksum, entrant->is_baseline ? ". The baseline is flaky" : "",
               attempt->invocation.advice);
    attempt_conclude(attempt, (struct result){STATUS_FAILED, .cause = cause});
  }
}

static struct sample sample_of(const struct round *round, size_t index) {
  const struct entrant *entrant = &round->entrants[index];
  struct attempt *attempt = &round->attempts[index];
  struct sample sample = {.of = &round->plan->cases[entrant->page - round->bench->ledger->pages],
                          .strategy = entrant->account - entrant->page->accounts,
                          .pass = round->pass,
                          .round = round->number,
                          .status = attempt->result.status,
                          .host = round->bench->host,
                          .cause = attempt->result.cause,
                          .checksum = attempt->result.checksum,
                          .method = attempt->method,
                          .layout = entrant->layout,
                          .json = attempt->result.figures};
  if (round->pass == PASS_TIME && (sample.status == STATUS_OK || attempt->cut_short)) {
    sample.clock = round->clock;
    sample.why_alone = round->why_alone;
  }
  if (attempt->cut_short) {
    sample.status = STATUS_TIMEOUT;
    sample.more_than = time_by(attempt->times, round->clock);
    sample.cause =
        format("takes more than %.3g s; it was stopped past its case's bound", sample.more_than);
  }
  return sample;
}

static void record(const struct round *round, size_t index) {
  const struct entrant *entrant = &round->entrants[index];
  const char *identity = case_identity(entrant->page->of);
  struct attempt *attempt = &round->attempts[index];
  if (round->pass == PASS_TIME && attempt->result.status == STATUS_OK)
    add_times(attempt, round->clock);
  if (round->pass == round->plan->metric && round->number == 0)
    add_hardware_counts(attempt);
  if (entrant->account->seconds == 0)
    entrant->account->seconds = attempt->seen.ran;
  struct sample sample = sample_of(round, index);
  json_t *json = sample_to_json(&sample);
  json_decref(attempt->result.figures);
  const char *problem = sample_parse(round->plan, json, &sample);
  if (problem)
    die("%s in %s printed a malformed result: %s", entrant->strategy, identity, problem);
  store_append(round->bench->store, json);
  ledger_enter(round->bench->ledger, &sample);
  if (sample.status >= STATUS_TIMEOUT && sample.more_than == 0) {
    progress_clear();
    fprintf(stderr, "%s: %s in %s: %s\n", status_names[sample.status], entrant->strategy, identity,
            sample.cause);
  }
  json_decref(json);
}

static void turn_away_unfit(struct round *round) {
  for (size_t i = 0; i < round->count; i++) {
    const char *objection =
        conformance_objection(&round->bench->store->meta, round->entrants[i].page->of->ocaml,
                              round->entrants[i].strategy);
    if (objection) {
      round->attempts[i].result = (struct result){STATUS_FAILED, .cause = objection};
      record(round, i);
    }
  }
}

static void measure_each_alone(const struct round *round) {
  for (size_t i = 0; i < round->count; i++) {
    round_show_progress(round, round->entrants[i].strategy);
    measure_alone(&round->attempts[i], round->pass);
  }
}

static void add_breakdowns(const struct round *round) {
  for (size_t i = 0; i < round->count; i++) {
    round_show_progress(round, round->entrants[i].strategy);
    if (round->attempts[i].result.status == STATUS_OK)
      add_breakdown(&round->attempts[i], round->plan, round->entrants[i].page->of);
  }
}

static void measure(struct round *round) {
  for (size_t i = 0; i < round->count; i++) {
    const struct entrant *entrant = &round->entrants[i];
    round->attempts[i].invocation =
        invocation_for(round->bench->programs, round->plan, entrant->page->of, entrant->strategy,
                       round->pass, entrant->layout);
  }
  if (round->pass == PASS_TIME)
    time_round(round);
  else
    measure_each_alone(round);
  fail_wrong_checksums(round);
  if (round->pass == PASS_BREAKDOWN)
    add_breakdowns(round);
}

/* A rival that did not do its work set no bound, so whoever it stopped still owes this round. */
static bool was_cut_unfairly(const struct round *round, const struct attempt *attempt) {
  return attempt->cut_short && round->attempts[attempt->pace.rival].result.status != STATUS_OK;
}

void run_round(const struct bench *bench, size_t job, enum pass pass, int number) {
  size_t mark = memory_mark();
  struct round round = {.bench = bench,
                        .plan = bench->ledger->plan,
                        .first = &bench->ledger->pages[job],
                        .pass = pass,
                        .number = number};
  line_up(&round);
  turn_away_unfit(&round);
  line_up(&round); /* those who still owe it */
  while (round.count > 0) {
    measure(&round);
    for (size_t i = 0; i < round.count; i++)
      if (!was_cut_unfairly(&round, &round.attempts[i]))
        record(&round, i);
    line_up(&round);
  }
  memory_release(mark);
}

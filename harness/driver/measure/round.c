#include "driver/measure/round.h"

#include "driver/base/digest.h"
#include "driver/base/random.h"
#include "driver/base/text.h"
#include "driver/measure/conformance.h"
#include "driver/measure/measure.h"
#include "driver/measure/progress.h"
#include "driver/measure/projects.h"
#include "driver/measure/turns.h"

#include <math.h>

struct entrant {
  struct page *page;
  size_t place; /* among the case's strategies */
  const char *strategy;
  int layout;
};

struct round {
  const struct bench *bench;
  const struct plan *plan;
  struct page *first; /* the job's case on the first compiler */
  enum pass pass;
  int number;
  enum clock clock; /* of the samples that it has already */
  struct entrant *entrants;
  struct trial *trials; /* one for each entrant */
  size_t count;
};

/* Each strategy goes through the layouts in turn, and the control is never in the baseline's. */
static int layout_of(const struct round *round, size_t place) {
  long long layouts = round->pass == PASS_TIME ? round->plan->layouts : 1;
  return (int)((round->number + place * (layouts / 2 | 1)) % layouts);
}

/* The order depends on the seed, the case and the round alone, so resuming keeps to it. A baseline
   goes out of turn once, to give the checksum that the others must match. */
static void line_up(struct round *round) {
  const struct list *strategies = &round->first->of->strategies;
  size_t total = strategies->count * round->plan->toolchain_count;
  size_t *order = allocate(total, sizeof *order);
  const char *key = format("%lld %s %d %d", round->plan->seed, case_identity(round->first->of),
                           round->pass == PASS_PROBE, round->number);
  random_permutation(&(struct random){text_digest(key)}, order, total);
  round->count = 0;
  for (int turn = 0; turn < 2; turn++)
    for (size_t i = 0; i < total; i++) {
      size_t compiler = order[i] / strategies->count, place = order[i] % strategies->count;
      struct page *page = round->first + compiler * plan_job_count(round->plan);
      if (round->pass == PASS_TIME && round->clock == NO_CLOCK)
        round->clock = page->clocks[round->number];
      bool opens = place == 0 && !page->checksum;
      if (opens == (turn == 0) && page_owes(page, place, round->pass, round->number))
        *PUSH(round->entrants, round->count) =
            (struct entrant){page, place, strategies->items[place], layout_of(round, place)};
    }
  round->trials = allocate(round->count, sizeof *round->trials);
}

static void show_progress(const struct round *round, const char *who) {
  if (!progress_due())
    return;
  double seconds;
  size_t done = round->bench->ledger->samples, owed = ledger_owed(round->bench->ledger, &seconds);
  progress_show(done, done + owed, seconds,
                format("%s round %d, %s, %s", pass_names[round->pass], round->number + 1,
                       case_identity(round->first->of), who));
}

static void check_checksum(struct trial *trial, const struct page *page) {
  const char *checksum = text_at(trial->result, "checksum");
  if (!same(text_at(trial->result, "status"), "ok") || !page->checksum ||
      same(checksum, page->checksum))
    return;
  const char *cause =
      format("wrong checksum: %s, where %s gave %s%s", checksum, page->witness, page->checksum,
             trial->site ? ". If the output varies, see --ignore and --check; if two copies cannot "
                           "run at once, --method sequential"
                         : "");
  json_decref(trial->result);
  trial->result = unmeasured("failed", cause);
}

static void record(const struct round *round, size_t index) {
  const struct entrant *entrant = &round->entrants[index];
  const struct run_case *c = entrant->page->of;
  struct account *account = &entrant->page->accounts[entrant->place];
  struct trial *trial = &round->trials[index];
  check_checksum(trial, entrant->page);
  if (round->pass != PASS_PROBE && round->number == 0)
    add_hardware_counts(trial);
  if (round->pass != PASS_PROBE || account->seconds == 0)
    account->seconds = trial->seconds;
  json_t *json =
      json_pack("{ss ss ss ss ss si ss}", "ocaml", c->ocaml, "workload", c->workload, "case",
                c->label, "strategy", entrant->strategy, "pass", pass_names[round->pass], "round",
                round->number, "host", round->bench->host);
  if (round->pass == PASS_TIME)
    json_object_update_new(json, json_pack("{ss si}", "method", method_names[trial->method],
                                           "layout", entrant->layout));
  json_object_update_missing_new(json, trial->result);
  trial->result = NULL;
  struct sample sample;
  const char *problem = sample_parse(round->plan, json, &sample);
  if (problem)
    die("%s in %s printed a malformed result: %s", entrant->strategy, case_identity(c), problem);
  store_append(round->bench->store, json);
  ledger_enter(round->bench->ledger, &sample);
  if (sample.status >= STATUS_TIMEOUT && sample.more_than == 0) {
    progress_clear();
    fprintf(stderr, "%s: %s in %s: %s\n", status_names[sample.status], entrant->strategy,
            case_identity(c), sample.cause);
  }
  json_decref(json);
}

static void set_invocation(const struct round *round, size_t index) {
  const struct entrant *entrant = &round->entrants[index];
  const struct run_case *c = entrant->page->of;
  const struct programs *programs = round->bench->programs;
  const char *program = program_path(programs, c, entrant->strategy, round->pass, entrant->layout);
  const struct candidates *project = map_get(&programs->projects, c->workload);
  struct trial *trial = &round->trials[index];
  trial->site = project ? project->site : NULL;
  trial->invocation =
      project ? project_invocation(trial->site, program, c, round->plan, round->pass == PASS_PROBE)
              : invocation_of(program, c, round->plan);
}

static void turn_away_unfit(struct round *round) {
  for (size_t i = 0; i < round->count; i++) {
    const char *objection =
        conformance_objection(&round->bench->store->meta, round->entrants[i].page->of->ocaml,
                              round->entrants[i].strategy);
    if (objection) {
      round->trials[i].result = unmeasured("failed", objection);
      round->trials[i].method = round->plan->method;
      record(round, i);
    }
  }
}

/* Only in turns is a program watched, which it must be for its CPU time to stand for its time. */
static void run_sequentially(const struct round *round) {
  for (size_t i = 0; i < round->count; i++) {
    show_progress(round, round->entrants[i].strategy);
    set_invocation(round, i);
    if (round->clock == CPU_CLOCK)
      measure_in_turns(&round->trials[i], 1, INFINITY, CPU_CLOCK);
    else
      measure_alone(&round->trials[i], round->pass);
    record(round, i);
  }
}

/* The baseline and the control always run to their end, since every ratio needs them. */
static void set_bound(const struct round *round, size_t index) {
  const struct entrant *entrant = &round->entrants[index];
  const struct run_case *c = entrant->page->of;
  for (size_t i = 0; entrant->place > 0 && !same(entrant->strategy, CONTROL) && i < round->count;
       i++)
    if (i != index && round->entrants[i].page == entrant->page &&
        same(round->entrants[i].strategy, c->stop_rival)) {
      round->trials[index].stop_factor = c->stop_factor;
      round->trials[index].rival = i;
    }
}

static void run_interleaved(const struct round *round) {
  show_progress(round, format("%zu programs in turns", round->count));
  for (size_t i = 0; i < round->count; i++) {
    const struct entrant *entrant = &round->entrants[i];
    double last = entrant->page->accounts[entrant->place].seconds;
    set_invocation(round, i);
    round->trials[i].expected = last > 0 ? last : 1;
    set_bound(round, i);
  }
  if (!measure_in_turns(round->trials, round->count, round->bench->memory, round->clock)) {
    round->first->too_large = true;
    progress_clear();
    warning("the programs of %s need more than %.0f MB together, so they run one after another",
            case_identity(round->first->of), round->bench->memory / 1e6);
    return;
  }
  /* A rival that did not do its work set no bound, so whoever it stopped still owes this round. */
  for (struct trial *trial = round->trials; trial < round->trials + round->count; trial++)
    if (json_object_get(trial->result, "more_than") &&
        !same(text_at(round->trials[trial->rival].result, "status"), "ok")) {
      json_decref(trial->result);
      trial->result = NULL;
    }
  for (size_t i = 0; i < round->count; i++)
    if (round->trials[i].result)
      record(round, i);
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
  for (line_up(&round); round.count > 0; line_up(&round))
    if (pass == PASS_TIME && round.plan->method == METHOD_INTERLEAVED && round.count > 1 &&
        round.count <= MAX_RUNNERS && !round.first->too_large)
      run_interleaved(&round);
    else
      run_sequentially(&round);
  memory_release(mark);
}

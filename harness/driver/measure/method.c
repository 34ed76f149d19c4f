/* Whether the programs of a timed round take turns, and by which clock they are timed. Under
   METHOD_AUTO they run alone first, and take turns only for as long as nothing speaks against it.
 */
#include "driver/measure/round.h"

/* The kernel's work, above all on page faults, costs up to three times as much when the other
   programs are alive too. Less than so many seconds of it is too coarsely counted to judge by. */
static const double MOST_KERNEL_SHARE = 0.05, LEAST_KERNEL_SECONDS = 0.1;

/* A time in turns may lie outside those alone by this share, and by the noise between those. That
   counts only up to a limit, or a loaded machine would excuse anything. */
static const double TOLERANCE = 0.05, MOST_NOISE = 0.2;
enum { MOST_RUNS_ALONE = 3 };

/* What a program does cannot be told in less time. */
static const double SECONDS_TO_BE_SEEN = 0.025;

/* A program that holds so many bytes spends a tenth of a second or more on page faults. */
static const double LEAST_BYTES_TO_WARM = 200e6;

static const char *const activity_words[] = {[HANDLES_TIMERS] = "handles a timer's signal",
                                             [WAITS] = "sleeps or waits",
                                             [HAS_THREADS] = "has several threads",
                                             [STARTS_PROCESSES] = "starts a process"};

static bool has_time(const struct attempt *attempt) {
  return attempt->result.status == STATUS_OK || attempt->cut_short;
}

/* The baseline and the control always run to their end, since every ratio needs them. */
static struct pace pace_of(const struct round *round, const struct entrant *entrant) {
  const struct run_case *c = entrant->page->of;
  struct pace pace = {.turn = c->turn_seconds,
                      .expected = entrant->account->seconds > 0 ? entrant->account->seconds : 1};
  for (const struct entrant *rival = round->entrants; rival < round->entrants + round->count;
       rival++)
    if (!entrant->is_baseline && rival != entrant && rival->page == entrant->page &&
        same(rival->strategy, c->stop_rival)) {
      pace.stop_factor = c->stop_factor;
      pace.rival = rival - round->entrants;
    }
  return pace;
}

/* The cost of a page fault depends on what ran before. So each large program starts just after as
   much memory as its case takes was in use. One that ran before that was known runs again. */
static void run_one(const struct round *round, size_t index) {
  struct attempt *attempt = &round->attempts[index];
  double *resident = &round->first->resident;
  round->first->ran_alone = true;
  for (bool again = true; again;) {
    round_show_progress(round, round->entrants[index].strategy);
    bool is_warm = *resident >= LEAST_BYTES_TO_WARM;
    if (is_warm)
      machine_warm_memory(fmin(*resident, round->bench->memory));
    measure_alone(attempt, PASS_TIME);
    *resident = fmax(*resident, attempt->seen.resident);
    again = !is_warm && *resident >= LEAST_BYTES_TO_WARM && attempt->result.status == STATUS_OK;
  }
}

/* A bound comes from the rival's latest time. So the rival goes out of turn if it has none yet, or
   if the bound may be reached: one from an earlier round would carry the machine's drift. */
static void run_sequentially(const struct round *round) {
  bool *done = allocate(round->count, sizeof *done);
  /* The first program of a case may have to run twice, and the baseline is seldom slow. */
  for (size_t i = 0; i < round->count && !round->first->ran_alone; i++)
    if (round->entrants[i].is_baseline) {
      run_one(round, i);
      done[i] = true;
    }
  for (size_t i = 0; i < round->count; i++) {
    struct pace *pace = &round->attempts[i].pace;
    size_t rival = pace->rival;
    if (pace->stop_factor > 0) {
      double earlier = round->entrants[rival].account->seconds;
      bool is_near = round->entrants[i].account->seconds >= earlier * pace->stop_factor / 2;
      if (is_near && !done[rival]) {
        run_one(round, rival);
        done[rival] = true;
      }
      const struct attempt *run = &round->attempts[rival];
      pace->rival_seconds = earlier;
      if (done[rival])
        pace->rival_seconds = has_time(run) ? run->seen.ran : 0;
    }
    if (!done[i])
      run_one(round, i);
    done[i] = true;
  }
}

/* The entrant that was seen to do the most besides computing; or the count, if none did. */
static size_t busiest(const struct round *round) {
  size_t found = round->count;
  enum activity most = ONLY_COMPUTES;
  for (size_t i = 0; i < round->count; i++)
    if (has_time(&round->attempts[i]) && round->attempts[i].seen.activity > most) {
      most = round->attempts[i].seen.activity;
      found = i;
    }
  return found;
}

/* CPU time leaves out what other processes took, but it is the time that a program ran only if it
   did nothing but compute. That cannot be seen of programs that all end at once. */
static enum clock clock_of(const struct round *round) {
  if (round->plan->method == METHOD_SEQUENTIAL || busiest(round) < round->count)
    return WALL_CLOCK;
  if (round->clock != NO_CLOCK)
    return round->clock;
  for (size_t i = 0; i < round->count; i++)
    if (round->attempts[i].seen.ran > SECONDS_TO_BE_SEEN)
      return CPU_CLOCK;
  return WALL_CLOCK;
}

/* What a program was seen to do that being stopped would change; or NULL. */
static const char *objection(const struct round *round) {
  size_t who = busiest(round);
  if (who < round->count && !plan_workload(round->plan, round->first->of->workload)->interleave)
    return format("%s %s", round->entrants[who].strategy,
                  activity_words[round->attempts[who].seen.activity]);
  for (size_t i = 0; i < round->count; i++) {
    struct times times = round->attempts[i].times;
    double share = times.system / time_by(times, CPU_CLOCK);
    if (has_time(&round->attempts[i]) && times.system > LEAST_KERNEL_SECONDS &&
        share > MOST_KERNEL_SHARE)
      return format("%s spends %.0f%% of its time in the kernel", round->entrants[i].strategy,
                    100 * share);
  }
  return NULL;
}

/* Returns NULL, or why they could not, or should not have. */
static const char *run_in_turns(const struct round *round) {
  if (round->count > MAX_RUNNERS)
    return format("it has more than %d programs", MAX_RUNNERS);
  round_show_progress(round, format("%zu programs in turns", round->count));
  if (!measure_in_turns(round->attempts, round->count, round->bench->memory))
    return format("its programs need more than %.0f MB together", round->bench->memory / 1e6);
  return round->plan->method == METHOD_AUTO ? objection(round) : NULL;
}

struct range {
  double least, most;
};

static void widen(struct range *range, double value) {
  *range = (struct range){fmin(range->least, value), fmax(range->most, value)};
}

/* What the check of one round has seen of the machine. */
struct weather {
  double noise;       /* between two runs of one program alone, as a share */
  struct range drift; /* later times in turns, over those of the round */
};

static void add_run_alone(struct range *times, double time, struct weather *weather) {
  widen(times, time);
  weather->noise = fmin(fmax(weather->noise, times->most / times->least - 1), MOST_NOISE);
}

static bool agree(double in_turns, struct range alone, const struct weather *weather) {
  double slack = 1 + TOLERANCE + weather->noise;
  return in_turns * weather->drift.most * slack >= alone.least &&
         in_turns * weather->drift.least <= alone.most * slack;
}

/* The program's time in turns with a copy of itself; NAN if it gets none. */
static double time_beside_twin(const struct round *round, struct invocation program) {
  struct pace pace = {.turn = round->first->of->turn_seconds, .expected = 1};
  struct attempt twins[] = {{program, .pace = pace}, {program, .pace = pace}};
  measure_in_turns(twins, COUNT_OF(twins), round->bench->memory);
  double time = has_time(twins) ? time_by(twins->times, round->clock) : NAN;
  for (size_t i = 0; i < COUNT_OF(twins); i++)
    attempt_conclude(&twins[i], (struct result){0});
  return time;
}

/* The machine may have had another speed during the round. So a program whose two times differ runs
   again, now alone and now in turns, until they meet. Returns NULL, or how they still differ. */
static const char *compare_times(const struct round *round, size_t index, struct attempt *alone,
                                 struct weather *weather) {
  const char *strategy = round->entrants[index].strategy;
  double in_turns = time_by(round->attempts[index].times, round->clock);
  struct range range = {INFINITY, 0};
  for (int runs = 1; alone->result.status == STATUS_OK; runs++) {
    add_run_alone(&range, time_by(alone->times, round->clock), weather);
    if (runs > 1 && !agree(in_turns, range, weather))
      widen(&weather->drift, time_beside_twin(round, alone->invocation) / in_turns);
    if (agree(in_turns, range, weather))
      return NULL;
    if (runs == MOST_RUNS_ALONE)
      return format("%s took %.3g s in turns, but %.3g to %.3g s alone", strategy, in_turns,
                    range.least, range.most);
    round_show_progress(round, format("%s again, to check its turns", strategy));
    alone->pace.stop_factor = 0;
    measure_alone(alone, PASS_TIME);
  }
  return format("%s failed in one of its runs alone", strategy);
}

/* How the round in turns differs from the runs alone; or NULL. Only a failure of the baseline is
   put down to the turns: that of another strategy may be a rare fault of its own. */
static const char *disagreement(const struct round *round, struct attempt *alone) {
  struct weather weather = {.drift = {1, 1}};
  struct range *twins = allocate(round->plan->case_count, sizeof *twins);
  for (size_t i = 0; i < round->count; i++) {
    const struct entrant *entrant = &round->entrants[i];
    struct result result = round->attempts[i].result;
    if (!entrant->is_baseline)
      continue;
    if (result.status != STATUS_OK || !same(result.checksum, alone[i].result.checksum))
      return format("%s works alone, but not in turns (%s)", entrant->strategy,
                    result.status == STATUS_OK ? "wrong checksum" : result.cause);
    struct range *range = &twins[entrant->page - round->first];
    if (range->most == 0) /* it is still empty */
      range->least = INFINITY;
    add_run_alone(range, time_by(alone[i].times, round->clock), &weather);
  }
  const char *difference = NULL;
  for (size_t i = 0; i < round->count && !difference; i++) {
    struct attempt *attempt = &round->attempts[i];
    if (attempt->result.status == STATUS_FAILED && !attempt->cut_short)
      attempt->result.cause = format("%s; it had worked alone", attempt->result.cause);
    if (attempt->result.status == STATUS_OK && !alone[i].cut_short && attempt->seen.stops > 0)
      difference = compare_times(round, i, &alone[i], &weather);
  }
  return difference;
}

/* A run alone that shows a fault must be recorded, and short programs gain nothing from turns. */
static bool is_worth_turns(const struct round *round) {
  bool long_enough = false;
  for (size_t i = 0; i < round->count; i++) {
    const struct attempt *attempt = &round->attempts[i];
    if (!has_time(attempt))
      return false;
    for (size_t j = 0; j < i && !attempt->cut_short; j++)
      if (round->entrants[j].page == round->entrants[i].page && !round->attempts[j].cut_short &&
          !same(round->attempts[j].result.checksum, attempt->result.checksum))
        return false;
    if (time_by(attempt->times, CPU_CLOCK) > attempt->pace.turn)
      long_enough = true;
  }
  return long_enough && round->count > 1;
}

/* Does a round that was run alone again in turns, and keeps that one if the two agree. To keep both
   would give the interval the noise of the first. */
static void try_turns(struct round *round) {
  struct attempt *alone = round->attempts, *in_turns = allocate(round->count, sizeof *in_turns);
  round->clock = clock_of(round);
  for (size_t i = 0; i < round->count; i++) {
    in_turns[i] = (struct attempt){.invocation = alone[i].invocation, .pace = alone[i].pace};
    in_turns[i].pace.expected = time_by(alone[i].times, round->clock);
  }
  round->attempts = in_turns;
  round->why_alone = run_in_turns(round);
  round->clock = clock_of(round);
  if (!round->why_alone) {
    round->why_alone = disagreement(round, alone);
    if (round->why_alone)
      round->clock = WALL_CLOCK; /* what the program does is not known */
  }
  round->attempts = round->why_alone ? alone : in_turns;
  struct attempt *dropped = round->why_alone ? in_turns : alone;
  for (size_t i = 0; i < round->count; i++)
    attempt_conclude(&dropped[i], (struct result){0});
}

void time_round(struct round *round) {
  enum method method = round->why_alone ? METHOD_SEQUENTIAL : round->plan->method;
  bool trusted =
      method == METHOD_INTERLEAVED || (method == METHOD_AUTO && round->first->of->trusts_turns);
  for (size_t i = 0; i < round->count; i++) {
    round->attempts[i].pace = pace_of(round, &round->entrants[i]);
    if (method == METHOD_AUTO && round->entrants[i].page->took_turns)
      trusted = true;
  }
  /* A case that was seen to wait may wait unseen in this round. */
  if (round->why_alone && round->clock == NO_CLOCK && round->number > 0 &&
      round->first->clocks[round->number - 1] == WALL_CLOCK)
    round->clock = WALL_CLOCK;
  if (trusted && round->count > 1) {
    round->why_alone = run_in_turns(round);
    if (round->why_alone && busiest(round) < round->count)
      round->clock = WALL_CLOCK;
    if (round->why_alone)
      run_sequentially(round);
  } else {
    run_sequentially(round);
    if (method == METHOD_AUTO) {
      round->why_alone = objection(round);
      if (!round->why_alone && is_worth_turns(round))
        try_turns(round);
    }
  }
  if (round->why_alone && method != METHOD_SEQUENTIAL) {
    progress_clear();
    fprintf(stderr, "Timing %s sequentially: %s.\n", case_identity(round->first->of),
            round->why_alone);
  }
  round->clock = clock_of(round);
}

/* How a round is timed, on recorded times. The link puts this file in place of the stopwatch. */
#include <setjmp.h>
#include <stdarg.h>

#include "driver/measure/round.h"

#include <cmocka.h>

enum { BASELINE, TWIN, RIVAL, PROGRAMS, MOST_RUNS = 4 };

/* The seconds of a program's successive runs, of which the last repeats. */
struct recording {
  double alone[MOST_RUNS], in_turns[MOST_RUNS];
  double kernel_share, resident;
  enum activity activity;
  bool fails_in_turns;
  int runs_alone, runs_in_turns;
};

static struct recording recordings[PROGRAMS];
static const char *const names[PROGRAMS] = {"ocaml", CONTROL, "mine"};
static struct list events;
static struct run_case the_case;
static struct page page;
static struct workload workload;

static double next_time(const double *times, int *runs) {
  int run = MIN(*runs, MOST_RUNS - 1);
  ++*runs;
  while (times[run] == 0)
    run--;
  return times[run];
}

static void play(struct attempt *attempt, enum method method) {
  struct list all = LIST(names[BASELINE], names[TWIN], names[RIVAL]);
  struct recording *it = &recordings[list_index(&all, attempt->invocation.process.argv.items[0])];
  bool alone = method == METHOD_SEQUENTIAL;
  double time =
      alone ? next_time(it->alone, &it->runs_alone) : next_time(it->in_turns, &it->runs_in_turns);
  attempt->method = method;
  attempt->times = (struct times){time, time * (1 - it->kernel_share), time * it->kernel_share};
  attempt->seen = (struct sighting){
      .activity = it->activity, .ran = time, .resident = it->resident, .stops = !alone};
  attempt->result = (struct result){STATUS_OK, .checksum = "c"};
  if (!alone && it->fails_in_turns)
    attempt->result = (struct result){STATUS_FAILED, .cause = "exit status 1"};
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __wrap_measure_alone(struct attempt *, enum pass);
bool __wrap_measure_in_turns(struct attempt *, size_t count, double memory);
void __wrap_machine_warm_memory(double bytes);

void __wrap_measure_alone(struct attempt *attempt, enum pass pass) {
  assert_int_equal(pass, PASS_TIME);
  list_add(&events, attempt->invocation.process.argv.items[0]);
  play(attempt, METHOD_SEQUENTIAL);
}

bool __wrap_measure_in_turns(struct attempt *attempts, size_t count, double memory) {
  (void)memory;
  list_add(&events, "turns");
  for (size_t i = 0; i < count; i++) {
    assert_float_equal(attempts[i].pace.turn, the_case.turn_seconds, 1e-9);
    play(&attempts[i], METHOD_INTERLEAVED);
  }
  return true;
}

void __wrap_machine_warm_memory(double bytes) { list_add_format(&events, "warm%g", bytes / 1e6); }
/* NOLINTEND(bugprone-reserved-identifier) */

static int steady_programs(void **state) {
  (void)state;
  the_case = (struct run_case){
      .ocaml = "5", .workload = "w", .label = "w", .stop_rival = "", .turn_seconds = 0.005};
  page = (struct page){.of = &the_case, .accounts = allocate(PROGRAMS, sizeof(struct account))};
  workload = (struct workload){.name = "w"};
  recordings[BASELINE] = recordings[TWIN] = (struct recording){.alone = {1}, .in_turns = {1.02}};
  recordings[RIVAL] = (struct recording){.alone = {2}, .in_turns = {2.04}};
  return 0;
}

/* The rival is drawn first. */
static struct round timed_round(void) {
  static struct plan plan = {.method = METHOD_AUTO, .workloads = &workload, .workload_count = 1};
  static struct ledger ledger = {.plan = &plan};
  static struct bench bench = {.ledger = &ledger, .memory = 1e9};
  struct round round = {&bench, &plan, &page, PASS_TIME, .why_alone = page.why_alone};
  plan.case_count = 1;
  plan.cases = &the_case;
  ledger.pages = &page;
  round.attempts = allocate(PROGRAMS, sizeof *round.attempts);
  for (int i = PROGRAMS - 1; i >= 0; i--) {
    round.attempts[round.count].invocation.process.argv = LIST(names[i]);
    *PUSH(round.entrants, round.count) =
        (struct entrant){&page, &page.accounts[i], names[i], .is_baseline = i != RIVAL};
  }
  events = (struct list){0};
  time_round(&round);
  return round;
}

static void assert_takes_turns(struct round round) {
  assert_null(round.why_alone);
  assert_int_equal(round.clock, CPU_CLOCK);
  for (size_t i = 0; i < round.count; i++)
    assert_int_equal(round.attempts[i].method, METHOD_INTERLEAVED);
}

static void assert_runs_alone(struct round round, enum clock clock, const char *reason) {
  assert_non_null(round.why_alone);
  assert_string_equal(round.why_alone, reason);
  assert_int_equal(round.clock, clock);
  for (size_t i = 0; i < round.count; i++) {
    assert_int_equal(round.attempts[i].method, METHOD_SEQUENTIAL);
    assert_int_equal(round.attempts[i].result.status, STATUS_OK);
  }
}

static void programs_that_compute_run_alone_once(void **state) {
  (void)state;
  assert_takes_turns(timed_round());
  assert_string_equal(list_join(&events, " "), "control mine ocaml turns");
  page.took_turns = true;
  assert_takes_turns(timed_round());
  assert_string_equal(list_join(&events, " "), "turns");
}

static void a_case_may_trust_its_turns_until_a_program_waits(void **state) {
  (void)state;
  the_case.trusts_turns = true;
  assert_takes_turns(timed_round());
  assert_string_equal(list_join(&events, " "), "turns");
  recordings[RIVAL].activity = WAITS;
  assert_runs_alone(timed_round(), WALL_CLOCK, "mine sleeps or waits");
}

static void a_program_that_waits_gets_the_wall_clock(void **state) {
  (void)state;
  recordings[RIVAL].activity = WAITS;
  assert_runs_alone(timed_round(), WALL_CLOCK, "mine sleeps or waits");
  assert_false(list_has(&events, "turns"));
}

static void time_in_the_kernel_ends_turns(void **state) {
  (void)state;
  recordings[RIVAL].kernel_share = 0.04;
  assert_takes_turns(timed_round());
  recordings[RIVAL].kernel_share = 0.2;
  assert_runs_alone(timed_round(), CPU_CLOCK, "mine spends 20% of its time in the kernel");
}

static void another_time_in_turns_ends_them(void **state) {
  (void)state;
  recordings[RIVAL].in_turns[0] = 1;
  assert_runs_alone(timed_round(), WALL_CLOCK, "mine took 1 s in turns, but 2 to 2 s alone");
}

static void a_slow_spell_does_not(void **state) {
  (void)state;
  for (int i = 0; i < PROGRAMS; i++) {
    recordings[i].in_turns[1] = recordings[i].in_turns[0];
    recordings[i].in_turns[0] *= 1.8;
  }
  assert_takes_turns(timed_round());
}

static void a_baseline_that_fails_only_in_turns_is_not_blamed(void **state) {
  (void)state;
  recordings[BASELINE].fails_in_turns = true;
  assert_runs_alone(timed_round(), WALL_CLOCK,
                    "ocaml works alone, but not in turns (exit status 1)");
}

static void turns_that_a_workload_allows_are_still_checked(void **state) {
  (void)state;
  workload.interleave = true;
  recordings[RIVAL].activity = HAS_THREADS;
  assert_null(timed_round().why_alone);
  recordings[RIVAL].in_turns[0] = 3;
  assert_runs_alone(timed_round(), WALL_CLOCK, "mine took 3 s in turns, but 2 to 2 s alone");
}

static void large_programs_start_on_warm_memory(void **state) {
  (void)state;
  recordings[BASELINE].resident = 700e6;
  recordings[RIVAL].resident = 2000e6;
  recordings[TWIN] = (struct recording){.alone = {1.9, 1}, .kernel_share = 0.2, .resident = 700e6};
  struct round round = timed_round();
  assert_string_equal(list_join(&events, " "),
                      "control warm700 control warm700 mine warm1000 ocaml");
  assert_true(round.attempts[1].times.wall == 1);
  page.why_alone = round.why_alone;
  timed_round();
  assert_string_equal(list_join(&events, " "), "warm1000 mine warm1000 control warm1000 ocaml");
}

#define TEST(function) cmocka_unit_test_setup(function, steady_programs)

int main(void) {
  const struct CMUnitTest tests[] = {TEST(programs_that_compute_run_alone_once),
                                     TEST(a_program_that_waits_gets_the_wall_clock),
                                     TEST(a_case_may_trust_its_turns_until_a_program_waits),
                                     TEST(time_in_the_kernel_ends_turns),
                                     TEST(another_time_in_turns_ends_them),
                                     TEST(a_slow_spell_does_not),
                                     TEST(a_baseline_that_fails_only_in_turns_is_not_blamed),
                                     TEST(turns_that_a_workload_allows_are_still_checked),
                                     TEST(large_programs_start_on_warm_memory)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

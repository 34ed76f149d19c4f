#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "driver/present/present.h"
#include "driver/store/store.h"

static char folder[] = "/tmp/rootbench-samples-XXXXXX";

/* JSON is written here with ' for ". */
static char *json(const char *source) {
  char *changed = copy(source);
  for (char *c = changed; (c = strchr(c, '\''));)
    *c = '"';
  return changed;
}

static void store(const char *name, const char *source) {
  char *contents = json(source);
  write_file(format("%s/%s", folder, name), contents);
}

static int make_folder(void **state) {
  (void)state;
  if (!mkdtemp(folder))
    return 1;
  store("meta.json", "{'format':1,'plan':{'cases':[{'ocaml':'5','workload':'w','case':'c','group':"
                     "'g','baseline':'a','strategies':['a','b'],'passes':['time','probe']}]}}");
  return 0;
}

static int remove_folder(void **state) {
  (void)state;
  remove_tree(folder);
  return 0;
}

static const char *sample(const char *strategy, const char *pass, int round, const char *rest) {
  return format(
      "{'ocaml':'5','workload':'w','case':'c','strategy':'%s','pass':'%s','round':%d,%s}\n",
      strategy, pass, round, rest);
}

static const char *timed(const char *strategy, int round, double seconds, const char *host) {
  return sample(strategy, "time", round,
                format("'status':'ok','host':'%s','operations':10,'metrics':{'time':{'unit':'s',"
                       "'value':%g}}",
                       host, seconds));
}

/* `count` pauses of `ns` each. */
static const char *probed(int round, int count, int ns, const char *notes) {
  return sample(
      "b", "probe", round,
      format("'status':'ok','notes':{%s},'series':{'mmu':{'points':[[0.1,0.5],[1,0.75]]}},"
             "'metrics':{'creates':{'unit':'count','value':7}},'histograms':{'pause':{"
             "'count':%d,'sum':%d,'min':%d,'max':%d,'buckets':[[%d,%d]]}}",
             notes, count, count * ns, ns, ns, ns, count));
}

static struct run *run_of(struct list lines) {
  store("samples.jsonl", list_join(&lines, ""));
  return run_read(folder);
}

static struct cell *cell_b(struct run *run) { return &run->plan.cases[0].cells[1]; }

static void ratios_pair_by_round_and_never_cross_hosts(void **state) {
  (void)state;
  struct run *run =
      run_of(LIST(timed("b", 2, 300, "x"), timed("a", 0, 1, "x"), timed("a", 1, 10, "x"),
                  timed("a", 2, 100, "x"), timed("b", 0, 3, "x"), timed("a", 3, 1, "x"),
                  timed("b", 3, 99, "y"), timed("b", 2, 300, "x")));
  struct estimate ratio = baseline_ratio(cell_b(run), "time");
  assert_true(ratio.n == 2 && ratio.value == 3);
  assert_int_equal(cell_median(cell_b(run), "time").n, 3);
  assert_true(cell_median(cell_b(run), "ns_per_operation").value == 99e8);
}

static void a_failure_voids_the_cell_and_a_timeout_its_pass(void **state) {
  (void)state;
  struct run *run =
      run_of(LIST(timed("b", 0, 1, "x"), sample("b", "probe", 0, "'status':'failed'")));
  assert_int_equal(cell_median(cell_b(run), "time").n, 0);
  run = run_of(LIST(timed("b", 0, 1, "x"), probed(0, 5, 100, ""),
                    sample("b", "probe", 1, "'status':'timeout'")));
  assert_int_equal(cell_median(cell_b(run), "time").n, 1);
  assert_int_equal(cell_median(cell_b(run), "creates").n, 0);
  assert_int_equal(cell_median(cell_b(run), "pause_max").n, 0);
}

static void percentiles_are_medians_of_rounds_and_thin_ones_are_not_quoted(void **state) {
  (void)state;
  struct run *run = run_of(LIST(probed(0, 980, 100, ""), probed(1, 19, 200, "")));
  assert_true(cell_median(cell_b(run), "pause_p50").value == 150);
  assert_true(isnan(cell_median(cell_b(run), "pause_p99").value));
  struct list lines = LIST(probed(6, 1, 999, "'pauses_invalid':'events were lost'"));
  for (int round = 0; round < 6; round++)
    list_add(&lines, probed(round, 200, round < 3 ? 100 : 200, ""));
  run = run_of(lines);
  for (int i = 0; i < 2; i++) {
    struct estimate tail = cell_median(cell_b(run), i ? "pause_p99" : "pause_max");
    assert_true(tail.n == 6 && tail.value == 150 && tail.low == 100 && tail.high == 200);
  }
  assert_true(isnan(cell_median(cell_b(run), "pause_p999").value));
}

static void a_stored_distribution_equals_the_histogram(void **state) {
  (void)state;
  static struct histogram part, whole, expanded;
  struct random random = {1};
  struct distribution stored = {0};
  for (int round = 0; round < 20; round++) {
    part = (struct histogram){0};
    for (int i = 0; i < 5000; i++) {
      uint64_t value = random_next(&random) >> (20 + random_below(&random, 44));
      histogram_record(&part, value);
      histogram_record(&whole, value);
    }
    assert_true(distribution_add(&stored, &part, round, 0));
    for (int i = 0; i <= 1000; i += 37)
      assert_int_equal(packed_percentile(&stored.rounds[round], 100 - i / 10.0),
                       histogram_percentile(&part, 100 - i / 10.0));
    distribution_total(&stored, &expanded);
    assert_memory_equal(&whole, &expanded, sizeof whole);
  }
}

static double widest(void) {
  struct run *run = run_read(folder);
  return widest_interval(run, run->plan.cases);
}

static void precision_is_unknown_until_there_is_an_interval(void **state) {
  (void)state;
  struct list lines = {0};
  for (int round = 0; round < 6; round++) {
    assert_true(round == 0 || (isinf(widest()) != 0) == (round < ROUNDS_FOR_INTERVAL));
    list_add(&lines, timed("a", round, 1, "x"));
    list_add(&lines, timed("b", round, round % 2 ? 1.8 : 2.2, "x"));
    char *samples = list_join(&lines, "");
    store("samples.jsonl", samples);
  }
  assert_float_equal(widest(), 0.1, 1e-6);
}

/* Damages a byte, or puts another JSON value in place of what lies up to the next comma. */
static char *mutate(struct random *random, char *line) {
  static const char *const values[] = {"null",       "[]",       "{}",        "\"\"",
                                       "-1",         "0",        "1e308",     "1e-320",
                                       "0.5",        "[[]]",     "[[1]]",     "9223372036854775807",
                                       "\"failed\"", "\"time\"", "\"probe\"", "{\"value\":0}"};
  size_t place = random_below(random, strlen(line));
  const char *start = strpbrk(line + place, ":[");
  if (!start || random_below(random, 4) == 0) {
    line[place] = (char)(1 + random_below(random, 127));
    return line;
  }
  char *changed =
      format("%.*s%s%s", (int)(start + 1 - line), line,
             values[random_below(random, COUNT_OF(values))], start + strcspn(start, ",}]"));
  return changed;
}

static void damaged_samples_are_refused_or_give_finite_figures(void **state) {
  (void)state;
  const char *const seeds[] = {timed("a", 0, 2, "x"), timed("b", 0, 3, "x"),
                               probed(0, 30, 100, "")};
  struct random random = {7};
  int accepted = 0, refused = 0;
  store("samples.jsonl", "");
  for (int trial = 0; trial < 2000; trial++) {
    struct run *run = run_read(folder);
    for (size_t i = 0; i < 2 * COUNT_OF(seeds); i++) {
      char *line = json(seeds[i % COUNT_OF(seeds)]);
      for (uint64_t edits = 1 + random_below(&random, 2); edits > 0; edits--)
        line = mutate(&random, line);
      json_error_t error;
      json_t *parsed = json_loads(line, 0, &error);
      struct sample read;
      const char *problem = parsed ? sample_parse(&run->plan, parsed, &read) : error.text;
      problem = problem ? problem : run_add_sample(run, &read);
      json_decref(parsed);
      assert_true(!problem || *problem);
      *(problem ? &refused : &accepted) += 1;
    }
    run_finish(run);
    char *csv;
    size_t size;
    FILE *out = open_memstream(&csv, &size);
    summary_write(run, out);
    fclose(out);
    assert_true(!strstr(csv, "nan,") && !strstr(csv, "inf,"));
    free(csv);
  }
  assert_true(accepted > 1000 && refused > 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ratios_pair_by_round_and_never_cross_hosts),
      cmocka_unit_test(a_failure_voids_the_cell_and_a_timeout_its_pass),
      cmocka_unit_test(percentiles_are_medians_of_rounds_and_thin_ones_are_not_quoted),
      cmocka_unit_test(a_stored_distribution_equals_the_histogram),
      cmocka_unit_test(precision_is_unknown_until_there_is_an_interval),
      cmocka_unit_test(damaged_samples_are_refused_or_give_finite_figures),
  };
  return cmocka_run_group_tests(tests, make_folder, remove_folder);
}

/* From sampled stacks to the six shares, and to the folded stacks that flame graphs are made of. */
#include "driver/measure/round.h"
#include "driver/measure/sampling.h"

const char *const share_names[PART_COUNT] = {"share_calls",      "share_minor_scan",
                                             "share_major_scan", "share_other_gc",
                                             "share_program",    "share_kernel"};

/* With fewer samples, a share could be 10 points out. */
enum { LEAST_SAMPLES = 100 };

/* Of the samples, the most whose part may be a guess. */
static const double MOST_UNSURE = 0.05;

static const char *part_name(enum time_part part) { return after(share_names[part], "share_"); }

/* "part;outermost;...;innermost". A recursion is cut back to its first frame, which keeps the
 * stacks few and short. */
static const char *folded(const struct stack *stack, enum time_part part) {
  struct list names = LIST(part_name(part));
  for (size_t i = stack->count; i-- > 0;) {
    const char *function = stack->frames[i].function;
    names.count = list_index(&names, function);
    list_add(&names, function);
  }
  return as_utf8(list_join(&names, ";"));
}

static void count_stack(json_t *counts, const char *stack, json_int_t samples) {
  samples += json_integer_value(json_object_get(counts, stack));
  json_object_set_new(counts, stack, json_integer(samples));
}

static void leave_out(struct attempt *attempt, const char *why) {
  static bool warned;
  if (!warned) {
    progress_clear();
    warning("a breakdown is left out, since %s", why);
  }
  warned = true;
  attempt_conclude(attempt, (struct result){STATUS_SKIPPED, .cause = why});
}

void add_breakdown(struct attempt *attempt, const struct plan *plan, const struct run_case *c) {
  struct times times = attempt->times;
  struct stacks stacks = perf_sample(attempt->invocation.process, times.user);
  if (stacks.trouble) {
    leave_out(attempt, stacks.trouble);
    return;
  }
  if (stacks.count < LEAST_SAMPLES || times.user <= 0) {
    leave_out(attempt, "the program is too short to sample");
    return;
  }
  struct owners owners =
      owners_find(attempt->invocation.process.argv.items[0], plan_toolchain(plan, c->ocaml)->prefix,
                  plan_workload(plan, c->workload));
  double samples[PART_COUNT] = {0}, unsure = 0, in_user = (double)stacks.count;
  json_t *counts = json_object();
  json_object_set_new(attempt->result.figures, "stacks", counts);
  for (const struct stack *stack = stacks.items; stack < stacks.items + stacks.count; stack++) {
    enum time_part part = part_of(&owners, stack);
    samples[part]++;
    if (!stack->was_unwound && part != PART_PROGRAM)
      unsure++;
    count_stack(counts, folded(stack, part), 1);
  }
  if (unsure > MOST_UNSURE * in_user) {
    leave_out(attempt, "perf could not unwind the stacks");
    return;
  }
  /* The kernel's time is that of the run before, to which perf added none. */
  samples[PART_KERNEL] = in_user * times.system / times.user;
  if (samples[PART_KERNEL] >= 1)
    count_stack(counts, part_name(PART_KERNEL), llround(samples[PART_KERNEL]));
  for (enum time_part part = 0; part < PART_COUNT; part++)
    add_metric(attempt->result.figures, share_names[part], "ratio",
               samples[part] / (in_user + samples[PART_KERNEL]));
  add_processor_times(attempt);
}

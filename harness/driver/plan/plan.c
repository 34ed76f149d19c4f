#include "driver/plan/plan.h"

const char *const method_names[] = {"sequential", "interleaved", "auto", NULL};

static char *key_of(const char *ocaml, const char *workload, const char *label) {
  return format("%s\n%s\n%s", ocaml, workload, label);
}

const struct run_case *plan_index(struct plan *plan) {
  plan->index = (struct map){0};
  for (struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    const char *key = key_of(c->ocaml, c->workload, c->label);
    if (map_get(&plan->index, key))
      return c;
    map_set(&plan->index, key, c);
  }
  return NULL;
}

struct run_case *plan_case(const struct plan *plan, const char *ocaml, const char *workload,
                           const char *label) {
  size_t mark = memory_mark();
  struct run_case *found = map_get(&plan->index, key_of(ocaml, workload, label));
  memory_release(mark);
  return found;
}

const struct toolchain *plan_toolchain(const struct plan *plan, const char *label) {
  for (size_t i = 0; i < plan->toolchain_count; i++)
    if (same(plan->toolchains[i].label, label))
      return &plan->toolchains[i];
  return NULL;
}

const struct workload *plan_workload(const struct plan *plan, const char *name) {
  for (size_t i = 0; i < plan->workload_count; i++)
    if (same(plan->workloads[i].name, name))
      return &plan->workloads[i];
  return NULL;
}

const struct strategy *plan_strategy(const struct plan *plan, const char *name) {
  for (size_t i = 0; i < plan->strategy_count; i++)
    if (same(plan->strategies[i].name, name))
      return &plan->strategies[i];
  return NULL;
}

void plan_describe(struct plan *plan) {
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    if (!plan_toolchain(plan, c->ocaml))
      *PUSH(plan->toolchains, plan->toolchain_count) =
          (struct toolchain){c->ocaml, c->ocaml, c->ocaml, "", ""};
    if (!plan_workload(plan, c->workload))
      *PUSH(plan->workloads, plan->workload_count) = workload_read(c->workload, NULL);
    for (size_t i = 0; i < c->strategies.count; i++)
      if (!plan_strategy(plan, c->strategies.items[i]))
        *PUSH(plan->strategies, plan->strategy_count) = strategy_read(c->strategies.items[i]);
  }
}

size_t plan_job_count(const struct plan *plan) { return plan->case_count / plan->toolchain_count; }

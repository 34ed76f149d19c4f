#include "driver/commands/commands.h"

void resume_open(struct store *store, struct request *request) {
  store_reopen(store);
  const struct meta *meta = &store->meta;
  if (meta->executable_count == 0)
    die("%s cannot be resumed: it does not record its programs, as a merged run does not",
        store->directory);
  if (store->plan.layouts == 0)
    die("cannot resume %s: an earlier release began it, whose programs and way of timing were not "
        "this one's, and no ratio may mix the two. Complete it with that release (commit %s), or "
        "start a new run. `rootbench report` still reads it",
        store->directory, meta->commit);
  if (request->hosts && !pair_value(meta->request, meta->request_count, "hosts"))
    die("%s was begun on one machine, and its ratios must not cross machines", store->directory);
  request_restore(request, meta->request, meta->request_count);
}

static _Noreturn void refuse(const struct store *store, const char *what, const char *detail) {
  die("cannot resume %s: %s changed (%s). Undo that, or start a new run", store->directory, what,
      detail);
}

void require_same_plan(const struct store *store, const struct plan *plan) {
  const char *difference = plan_difference(&store->plan, plan);
  if (difference)
    refuse(store, "the plan", difference);
  for (const struct toolchain *now = plan->toolchains;
       now < plan->toolchains + plan->toolchain_count; now++)
    if (!same(plan_toolchain(&store->plan, now->label)->digest, now->digest))
      refuse(store, "the runtime", format("of OCaml %s, in %s", now->label, now->prefix));
}

void require_same_programs(const struct store *store, const struct programs *programs) {
  for (const struct pair *now = programs->digests; now < programs->digests + programs->digest_count;
       now++) {
    const char *then = pair_value(store->meta.executables, store->meta.executable_count, now->key);
    if (!then || !same(then, now->value))
      refuse(store, "an executable", now->key);
  }
}

void require_same_machine(const struct store *store, const struct host *host) {
  for (size_t i = 0; i < store->meta.host_count; i++)
    if (same(store->meta.hosts[i].cpu, host->cpu) && store->meta.hosts[i].cores == host->cores)
      return;
  refuse(store, "the machine", "its CPU or its number of cores");
}

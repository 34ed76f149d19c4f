/* `rootbench merge` joins runs that measured different cases in the same way. */
#include "driver/commands/commands.h"

struct part {
  const char *directory;
  struct meta meta;
  struct plan plan;
};

struct merger {
  struct store store;
  struct map origins; /* a case's identity -> the part that has it */
  struct map jobs;    /* the same without the compiler */
  struct map groups;  /* a group -> its first case */
  struct list commands;
};

static void require_same(const struct part *part, const char *what, const char *theirs,
                         const char *ours) {
  if (!same(theirs, ours))
    die("cannot merge %s: its %s is %s, and that of an earlier run is %s", part->directory, what,
        *theirs ? theirs : "empty", *ours ? ours : "empty");
}

static void require_same_way(const struct store *store, const struct part *part) {
  const struct meta *meta = &store->meta;
  const struct plan *plan = &store->plan;
  if (!same(part->meta.commit, "unknown") && !same(meta->commit, "unknown"))
    require_same(part, "commit", part->meta.commit, meta->commit);
  require_same(part, "seed", format("%lld", part->meta.seed), format("%lld", meta->seed));
  require_same(part, "metric", pass_names[part->plan.metric], pass_names[plan->metric]);
  require_same(part, "method", method_names[part->plan.method], method_names[plan->method]);
  require_same(part, "OCAMLRUNPARAM", part->plan.ocamlrunparam, plan->ocamlrunparam);
}

/* What a report says once of a whole group: each setting, but for the values of those it sweeps. */
static const char *group_text(const struct run_case *c) {
  struct list words = LIST(format("baseline=%s", c->baseline));
  for (const struct pair *s = c->settings; s < c->settings + c->setting_count; s++)
    list_add_format(&words, "%s=%s", s->key, list_has(&c->swept, s->key) ? "(swept)" : s->value);
  return list_join(&words, " ");
}

static void add_case(struct merger *merger, const struct part *part, const struct run_case *c) {
  struct plan *plan = &merger->store.plan;
  const char *identity = case_identity(c), *job = format("%s %s", c->workload, c->label);
  const char *group = format("%s [%s]", c->workload, c->group);
  const struct part *origin = map_get(&merger->origins, identity);
  if (origin)
    die("%s is in both %s and %s. A case comes from one run; `rootbench compare` sets two runs "
        "side by side",
        identity, origin->directory, part->directory);
  map_set(&merger->origins, identity, part);
  origin = map_get(&merger->jobs, job);
  if (origin && origin != part)
    plan->shared_rounds = false;
  map_set(&merger->jobs, job, part);
  const struct run_case *fellow = map_get(&merger->groups, group);
  if (fellow)
    require_same(part, format("group %s", group), group_text(c), group_text(fellow));
  map_set(&merger->groups, group, c);
  *PUSH(plan->cases, plan->case_count) = *c;
}

static bool has_entries_of(const struct section *section, const struct section *other) {
  for (const struct entry *e = other->entries; e < other->entries + other->count; e++)
    if (!section_entry(section, e->key) || !same(section_entry(section, e->key)->value, e->value))
      return false;
  return true;
}

/* A claim or a figure. */
static void add_section(struct sections *all, const struct part *part,
                        const struct section *added) {
  for (const struct section *known = all->items; known < all->items + all->count; known++) {
    if (strcasecmp(known->name, added->name) != 0)
      continue;
    if (known->count != added->count || !has_entries_of(known, added))
      die("cannot merge %s: its [%s] differs from that of an earlier run. Rename one, under "
          "plan.claims in its meta.json",
          part->directory, added->name);
    return;
  }
  *PUSH(all->items, all->count) = *added;
}

static void add_descriptions(struct plan *plan, const struct part *part) {
  const struct plan *more = &part->plan;
  for (const struct toolchain *t = more->toolchains; t < more->toolchains + more->toolchain_count;
       t++) {
    const struct toolchain *known = plan_toolchain(plan, t->label);
    if (!known)
      *PUSH(plan->toolchains, plan->toolchain_count) = *t;
    else if (*t->digest && *known->digest)
      require_same(part, format("runtime of OCaml %s", t->label), t->digest, known->digest);
  }
  for (size_t i = 0; i < more->workload_count; i++)
    if (!plan_workload(plan, more->workloads[i].name))
      *PUSH(plan->workloads, plan->workload_count) = more->workloads[i];
  for (size_t i = 0; i < more->strategy_count; i++)
    if (!plan_strategy(plan, more->strategies[i].name))
      *PUSH(plan->strategies, plan->strategy_count) = more->strategies[i];
  for (size_t i = 0; i < more->claims.count; i++)
    add_section(&plan->claims, part, &more->claims.items[i]);
  /* A plan that names no study has them all. */
  if (!same(plan->study, more->study))
    plan->study = *plan->study && *more->study ? format("%s %s", plan->study, more->study) : "";
}

/* Jobs repeat as the command that they are part of; other runs, as their own commands. */
static const char *repeating_command(const struct meta *meta) {
  struct request whole = {0};
  request_restore(&whole, meta->request, meta->request_count);
  bool is_job = whole.job != NULL;
  whole.job = NULL;
  return is_job ? request_command(&whole) : meta->command;
}

static void add_part(struct merger *merger, const struct part *part) {
  struct store *store = &merger->store;
  require_same_way(store, part);
  if (!same(store->meta.preset, part->meta.preset))
    store->meta.preset = "";
  if (!part->plan.shared_rounds)
    store->plan.shared_rounds = false;
  for (size_t i = 0; i < part->plan.case_count; i++)
    add_case(merger, part, &part->plan.cases[i]);
  add_descriptions(&store->plan, part);
  meta_merge(&store->meta, &part->meta);
  list_add_new(&merger->commands, repeating_command(&part->meta));
}

static const char *copy_sample(void *store, const struct sample *sample) {
  store_append(store, sample->json);
  return NULL;
}

int merge_command(const struct request *request) {
  size_t count = request->operands.count;
  if (count == 0)
    die("merge: name the runs to join: rootbench merge [--run NAME] RUN...");
  report_validate_options(request);
  struct merger merger = {.store = store_locate(request, "merged")};
  struct store *store = &merger.store;
  struct part *parts = allocate(count, sizeof *parts);
  for (size_t i = 0; i < count; i++) {
    const char *name = request->operands.items[i];
    parts[i].directory = strchr(name, '/') ? name : format("%s/%s", store->results, name);
    meta_read(parts[i].directory, &parts[i].meta, &parts[i].plan);
  }
  meta_read(parts->directory, &store->meta, &store->plan);
  store->plan.case_count = 0;
  store->meta.request_count = 0;
  store->meta.executable_count = 0;
  for (size_t i = 0; i < count; i++)
    add_part(&merger, &parts[i]);
  plan_index(&store->plan);
  store->meta.command = list_join(&merger.commands, "; ");
  /* A release without shared rounds made a job of each compiler's case. */
  size_t jobs = parts->plan.shared_rounds ? merger.jobs.count : merger.origins.count;
  if ((long long)jobs < store->meta.jobs)
    warning("these runs have %zu of their plan's %lld jobs", jobs, store->meta.jobs);

  /* Everything is read once before anything is written. */
  struct ledger ledger = ledger_open(&store->plan);
  for (size_t i = 0; i < count; i++)
    samples_each(parts[i].directory, &store->plan, ledger_enter, &ledger);
  double seconds;
  size_t owed = ledger_owed(&ledger, &seconds);
  if (owed > 0)
    warning("%zu samples are missing: resume the unfinished runs and merge again", owed);
  store_create(store, request);
  store->advice = format("remove %s and merge again", store->directory);
  for (size_t i = 0; i < count; i++)
    samples_each(parts[i].directory, &store->plan, copy_sample, store);
  return conclude(store, request, ledger.failures);
}

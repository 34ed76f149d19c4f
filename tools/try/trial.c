#include "try/side.h"

/* The project on one compiler. */
struct sides {
  struct side *today;
  struct side *other;     /* NULL without `against` */
  struct side *swappable; /* today's without inlined roots, which may be `today`; or NULL */
  struct candidates candidates;
};

struct trial {
  struct supplier supplier;
  const struct manifest *manifest;
  struct other_build other;
  struct map sides;    /* a compiler's label -> its struct sides */
  struct map versions; /* version_key -> a version */
  struct map lines;    /* line_key -> a struct command_line */
  struct map roots;    /* for programs that take turns: a compiler and a strategy -> its folder */
};

static struct trial *trial_of(const struct workload *workload) {
  return (struct trial *)workload->supplier;
}

static struct side *side_of(const struct trial *trial, const struct run_case *c,
                            const char *strategy) {
  const struct sides *sides = map_get(&trial->sides, c->ocaml);
  if (same(strategy, AGAINST))
    return sides->other;
  if (same(strategy, AS_BUILT) || list_has(&sides->candidates.for_runtime, strategy))
    return sides->today;
  return sides->swappable;
}

static const char *version_key(const struct run_case *c, struct linking linking) {
  return format("%s %s %s %d %d", c->ocaml, keeps_own_roots(linking.strategy) ? "" : c->params,
                linking.strategy, linking.layout, linking.probed);
}

static const char *line_key(const struct run_case *c, const struct side *side) {
  return format("%s %s", side->saved, c->label);
}

/* ---- What the benchmark asks of a supplier ---- */

static void fit(const struct workload *workload, struct group *group, const struct scope *scope) {
  struct run_case *c = &group->common;
  c->variant = c->probe_variant = PROJECT_VARIANT;
  if (!same(c->baseline, workload->baseline))
    die("%s: the baseline of %s is %s", group->where, c->workload, workload->baseline);
  for (size_t i = 1; i < c->strategies.count; i++)
    if (list_has(&scope->catalogue.baselines, c->strategies.items[i]) ||
        same(c->strategies.items[i], AGAINST))
      die("%s: '%s' is no library, so %s cannot be linked with it", group->where,
          c->strategies.items[i], c->workload);
  if (c->strategies.count > 0)
    list_add_new(&c->strategies, AS_BUILT);
  struct list keys = manifest_settings(trial_of(workload)->manifest);
  struct list common = group_keys(&scope->catalogue);
  for (size_t i = 0; i < keys.count; i++)
    keys.items[i] = recased(keys.items[i], tolower);
  list_extend(&keys, &common);
  for (size_t i = 0; i < group->axis_count; i++)
    require_known(group->axes[i].where, "key", group->axes[i].key, &keys);
}

static uint64_t digest_of(const struct workload *workload, const struct run_case *c,
                          const char *strategy) {
  const struct trial *trial = trial_of(workload);
  return side_digest(
      side_of(trial, c, strategy),
      map_get(&trial->versions, version_key(c, (struct linking){strategy, 0, false})));
}

static struct invocation invocation(const struct plan *plan, const struct run_case *c,
                                    const char *strategy, enum pass pass, int layout) {
  const struct trial *trial = trial_of(plan_workload(plan, c->workload));
  struct linking linking = {same(strategy, CONTROL) ? c->baseline : strategy, layout,
                            pass == PASS_PROBE};
  const struct side *side = side_of(trial, c, linking.strategy);
  const struct command_line *line = map_get(&trial->lines, line_key(c, side));
  const char *own_root = map_get(&trial->roots, format("%s %s", c->ocaml, strategy));
  struct running running = {side, map_get(&trial->versions, version_key(c, linking)),
                            own_root ? own_root : side->copy.root, *line};
  return running_invocation(running, c, plan, linking.probed);
}

static void add_fact(struct workload *workload, const char *key, const char *value) {
  if (*value)
    *PUSH(workload->facts, workload->fact_count) = (struct pair){key, value};
}

void trial_adopt(struct workload *workload) {
  const struct manifest *manifest = manifest_read(workload->program, workload->folder);
  struct trial *trial = NEW(struct trial);
  *trial = (struct trial){{fit, digest_of, invocation, "its copies could disturb each other"},
                          manifest,
                          .other.name = ""};
  workload->supplier = &trial->supplier;
  workload->baseline = AS_BUILT;
  if (*manifest->against) {
    trial->other = other_build_find(manifest);
    workload->baseline = AGAINST;
    workload->strategies = AS_BUILT;
  } else {
    /* Not for two builds: a time that was once cut short has no upper bound, and so cannot pass. */
    workload->stop_after = "10 * " AS_BUILT;
  }
  add_fact(workload, "run", manifest->run);
  add_fact(workload, "stdin", manifest->input);
  add_fact(workload, "threshold", manifest->threshold);
  add_fact(workload, AS_BUILT, revision_state(manifest->folder));
  add_fact(workload, AGAINST, trial->other.name);
}

bool has_trials(const struct plan *plan) {
  for (size_t i = 0; i < plan->workload_count; i++)
    if (*workload_fact(&plan->workloads[i], "run"))
      return true;
  return false;
}

/* ---- Building ---- */

static struct private_copy copy_of_today(const struct trial *trial) {
  const char *folder = trial->manifest->folder;
  if (trial->other.ours)
    return private_copy_make(trial->other.ours, folder);
  return private_copy_make(trial->manifest->copy ? folder : project_root(folder), folder);
}

static bool wants_other_roots(struct cases cases) {
  for (size_t i = 0; i < cases.count; i++)
    for (const char **name = cases.items[i]->strategies.items; *name; name++)
      if (!keeps_own_roots(*name))
        return true;
  return false;
}

static struct sides *build_sides(const struct trial *trial, const struct toolchain *toolchain,
                                 struct cases cases, const struct scope *scope) {
  const struct manifest *manifest = trial->manifest;
  struct sides *sides = NEW(struct sides);
  if (*manifest->against)
    sides->other =
        side_build(manifest, toolchain, other_build_copy(manifest, trial->other), true, false);
  sides->today = side_build(manifest, toolchain, copy_of_today(trial), false, false);
  rehearse_sides(sides->today, sides->other, cases);
  if (!wants_other_roots(cases))
    return sides;
  sides->swappable = sides->today;
  if (sides->today->inlines) {
    sides->swappable = side_build(manifest, toolchain, copy_of_today(trial), false, true);
    rehearse_version(sides->swappable, NULL, " once it was compiled with our header", cases);
    side_learn_executables(sides->swappable);
  }
  sides->candidates = candidates_survey(sides->swappable, cases, scope);
  if (!sides->candidates.for_header && sides->candidates.for_runtime.count == 0)
    die("%s makes no roots, other than the few of the runtime itself, so no strategy can make it "
        "faster; nothing was measured",
        cases.items[0]->workload);
  return sides;
}

static void keep_candidates(struct run_case *c, const struct candidates *candidates,
                            const struct scope *scope) {
  struct list kept = {0};
  size_t rivals = 0;
  for (const char **name = c->strategies.items; *name; name++)
    if (candidates_have(candidates, *name)) {
      list_add(&kept, *name);
      if (!keeps_own_roots(*name))
        rivals++;
    } else if (list_has(&scope->chosen, *name) || list_has(&scope->outsiders, *name)) {
      warning("%s is left out, since %s makes only the runtime's global roots", *name, c->workload);
    }
  if (rivals == 0 && kept.count < c->strategies.count)
    die("%s makes only the runtime's global roots; the candidates for those are: %s", c->workload,
        list_join(&candidates->for_runtime, ", "));
  c->strategies = kept;
}

/* Links what the case needs of one strategy, and has not been linked for another. */
static void link_strategy(struct trial *trial, const struct plan *plan, const struct run_case *c,
                          const char *strategy, const struct scope *scope) {
  const struct sides *sides = map_get(&trial->sides, c->ocaml);
  struct side *side = side_of(trial, c, strategy);
  struct linking *needed = NULL;
  struct list tools = {0};
  size_t count = 0;
  if (c->rounds[PASS_PROBE] > 0)
    *PUSH(needed, count) = (struct linking){strategy, 0, true};
  int layouts = c->rounds[PASS_TIME] > 0 ? (int)plan->layouts : 1;
  for (int layout = layouts - 1; layout >= 0; layout--)
    *PUSH(needed, count) = (struct linking){strategy, layout, false};
  for (size_t i = 0; i < count; i++) {
    struct list its_tools = linking_tools(needed[i], &sides->candidates);
    list_extend(&tools, &its_tools);
  }
  const char *folder = NULL;
  for (size_t i = 0; i < count; i++) {
    const char *key = version_key(c, needed[i]);
    if (map_get(&trial->versions, key))
      continue;
    if (!folder) {
      fprintf(stderr, "Linking %s as %s, in %zu ways\n", c->workload, strategy, count - i);
      folder = side_tools(side, tools, c->params, scope);
    }
    map_set(&trial->versions, key,
            side_link(side, linking_words(needed[i], &sides->candidates, side, folder)));
  }
  if (!map_get(&trial->lines, line_key(c, side))) {
    struct command_line *line = NEW(struct command_line);
    side_restore(side, side->witnessed, side->copy.root);
    *line = command_line_of(side, sides->today, c);
    map_set(&trial->lines, line_key(c, side), line);
  }
}

static void give_own_roots(struct trial *trial, const struct run_case *c) {
  for (size_t i = 0; i < c->strategies.count; i++) {
    const char *key = format("%s %s", c->ocaml, c->strategies.items[i]);
    if (!map_get(&trial->roots, key))
      map_set(&trial->roots, key, scratch_folder("twin"));
  }
}

/* Today's own program is linked last, so it is the one that a build which installs leaves. */
static void build_trial(struct trial *trial, const struct toolchain *toolchain, struct cases cases,
                        const struct scope *scope) {
  const struct sides *sides = build_sides(trial, toolchain, cases, scope);
  map_set(&trial->sides, toolchain->label, sides);
  for (size_t i = 0; i < cases.count; i++) {
    struct run_case *c = cases.items[i];
    keep_candidates(c, &sides->candidates, scope);
    for (size_t j = 0; j < c->strategies.count; j++) {
      const char *name = c->strategies.items[j];
      if (!same(name, CONTROL) && !same(name, AS_BUILT))
        link_strategy(trial, cases.plan, c, name, scope);
    }
    if (cases.plan->method == METHOD_INTERLEAVED)
      give_own_roots(trial, c);
  }
  for (size_t i = 0; i < cases.count; i++)
    link_strategy(trial, cases.plan, cases.items[i], AS_BUILT, scope);
}

static struct cases cases_of(const struct plan *plan, const char *workload, const char *ocaml) {
  struct cases cases = {.plan = plan};
  for (struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    if (same(c->workload, workload) && same(c->ocaml, ocaml))
      *PUSH(cases.items, cases.count) = c;
  return cases;
}

/* The benchmark pairs a case's strategies across compilers by their places. */
static void require_same_candidates(const struct plan *plan) {
  for (size_t i = plan_job_count(plan); i < plan->case_count; i++) {
    const struct run_case *c = &plan->cases[i], *first = &plan->cases[i % plan_job_count(plan)];
    if (!same(words_text(&c->strategies), words_text(&first->strategies)))
      die("%s makes other kinds of root on OCaml %s than on %s; choose the candidates with --impl",
          c->workload, c->ocaml, first->ocaml);
  }
}

static void drop_unused_outsiders(const struct plan *plan, struct scope *scope) {
  struct list used = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    for (const char **name = c->strategies.items; *name; name++)
      if (list_has(&scope->outsiders, *name))
        list_add_new(&used, *name);
  scope->outsiders = used;
}

void trials_build(struct plan *plan, struct scope *scope) {
  process_on_interrupt("\nrootbench: stopped; nothing was measured\n");
  for (const struct workload *w = plan->workloads; w < plan->workloads + plan->workload_count; w++)
    for (size_t i = 0; i < plan->toolchain_count; i++) {
      struct cases cases = cases_of(plan, w->name, plan->toolchains[i].label);
      if (!w->supplier || cases.count == 0)
        continue;
      if (*trial_of(w)->manifest->needs)
        tree_need(trial_of(w)->manifest->needs);
      build_trial(trial_of(w), &plan->toolchains[i], cases, scope);
    }
  require_same_candidates(plan);
  drop_unused_outsiders(plan, scope);
}

#include "driver/build/build.h"

static struct build build_of(const struct run_case *c, enum pass pass) {
  return (struct build){.ocaml = c->ocaml,
                        .variant = pass == PASS_PROBE ? c->probe_variant : c->variant,
                        .params = c->params};
}

static struct program program_of(const struct run_case *c, const char *strategy, int layout) {
  return (struct program){c->workload, same(strategy, CONTROL) ? c->baseline : strategy, layout,
                          .of = c};
}

/* For a workload of ours, this is its path under bin/. */
static char *name_of(const struct program *p) {
  return format("%s%s/%s", p->layout ? format("layouts/%d/", p->layout) : "", p->workload,
                p->strategy);
}

static char *key_of(const struct build *build, const struct program *program) {
  return format("%s %s %s%s%s", build->ocaml, build->variant, build->params,
                *build->params ? " " : "", name_of(program));
}

static struct build *find_or_add(struct programs *programs, struct build wanted) {
  for (struct build *b = programs->builds; b < programs->builds + programs->build_count; b++)
    if (same(b->ocaml, wanted.ocaml) && same(b->variant, wanted.variant) &&
        same(b->params, wanted.params))
      return b;
  if (programs->build_count == MAX_BUILDS)
    die("the plan needs more builds than the limit of %d; sweep fewer build parameters",
        MAX_BUILDS);
  *PUSH(programs->builds, programs->build_count) = wanted;
  return &programs->builds[programs->build_count - 1];
}

/* A program that an earlier case has is there in all its layouts already. */
static void add_program(struct programs *programs, const struct run_case *c, const char *strategy,
                        enum pass pass, long long layouts) {
  for (int layout = 0; layout < layouts; layout++) {
    struct build *build = find_or_add(programs, build_of(c, pass));
    struct program *program = NEW(struct program);
    *program = program_of(c, strategy, layout);
    const char *key = key_of(build, program);
    if (layout == 0 && map_get(&programs->by_key, key))
      return;
    map_set(&programs->by_key, key, program);
    *PUSH(build->programs, build->program_count) = program;
  }
}

struct programs programs_plan(const struct plan *plan) {
  struct programs programs = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
      if (c->rounds[pass] == 0)
        continue;
      long long layouts = pass == PASS_TIME ? plan->layouts : 1;
      for (size_t i = 0; i < c->strategies.count; i++)
        add_program(&programs, c, c->strategies.items[i], pass, layouts);
    }
  return programs;
}

static void locate(struct program *p, const struct plan *plan, const char *bin) {
  const struct workload *workload = plan_workload(plan, p->workload);
  if (!workload->supplier) {
    p->path = format("%s/%s", bin, name_of(p));
    p->identity = file_identity(p->path);
    p->digest = file_digest(p->path);
  } else if (p->layout == 0) {
    p->digest = workload->supplier->digest(workload, p->of, p->strategy);
  }
}

static void make(struct programs *programs, struct build *build, const struct plan *plan,
                 const struct scope *scope) {
  const struct toolchain *toolchain = plan_toolchain(plan, build->ocaml);
  struct order order = {toolchain->source, build->variant, build->params, .scope = scope};
  size_t distinct = 0;
  for (size_t i = 0; i < build->program_count; i++) {
    const struct program *p = build->programs[i];
    if (plan_workload(plan, p->workload)->supplier)
      continue;
    list_add(&order.programs, name_of(p));
    if (p->layout == 0)
      distinct++;
  }
  if (distinct > 0)
    fprintf(stderr, "Building %zu programs: OCaml %s, %s%s%s\n", distinct, build->ocaml,
            build->variant, *build->params ? ", " : "", build->params);
  struct description made = tree_build(order);
  if (!same(made.digest, toolchain->digest))
    die("the runtime in %s changed during the build; nothing was measured", toolchain->prefix);
  build->cc = made.cc;
  build->cflags = made.cflags;
  build->runtime = made.digest;
  for (size_t i = 0; i < build->program_count; i++) {
    struct program *p = build->programs[i];
    locate(p, plan, made.bin);
    /* Linking a program in another layout gives the same file each time. */
    if (p->layout == 0)
      *PUSH(programs->digests, programs->digest_count) =
          (struct pair){key_of(build, p), format("%016llx", p->digest)};
  }
}

void programs_build(struct programs *programs, const struct plan *plan, const struct scope *scope) {
  for (size_t i = 0; i < programs->build_count; i++)
    make(programs, &programs->builds[i], plan, scope);
}

const char *program_path(const struct programs *programs, const struct run_case *c,
                         const char *strategy, enum pass pass, int layout) {
  struct build build = build_of(c, pass);
  struct program wanted = program_of(c, strategy, layout);
  const struct program *p = map_get(&programs->by_key, key_of(&build, &wanted));
  if (!same(file_identity(p->path), p->identity) && file_digest(p->path) != p->digest)
    die("%s was changed during the run; the samples so far are kept", p->path);
  return p->path;
}

#include "driver/build/programs.h"

#include "driver/base/digest.h"
#include "driver/base/files.h"
#include "driver/base/text.h"
#include "driver/build/tree.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LARGEST_PROGRAM = 1 << 30 };

/* Linking a program in another layout gives the same file each time, so only layout 0 is stored. */
#define LAYOUTS "layouts/"

/* A project has one variant for all passes, so this ends the name of a program with the probe. */
#define PROBED "/probed"

struct file {
  const char *path;
  uint64_t digest;
  long long modified;
};

static struct build build_of(const struct run_case *c, enum pass pass) {
  return (struct build){.ocaml = c->ocaml,
                        .variant = pass == PASS_PROBE ? c->probe_variant : c->variant,
                        .params = c->params};
}

static char *program_of(const struct run_case *c, const char *strategy, enum pass pass,
                        int layout) {
  bool probed_project = pass == PASS_PROBE && case_is_project(c);
  return format("%s%s/%s%s", layout ? format(LAYOUTS "%d/", layout) : "", c->workload,
                same(strategy, CONTROL) ? c->baseline : strategy, probed_project ? PROBED : "");
}

static char *key_of(const struct build *build, const char *program) {
  return format("%s %s %s%s%s", build->ocaml, build->variant, build->params,
                *build->params ? " " : "", program);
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

struct programs programs_plan(const struct plan *plan, struct map projects) {
  struct programs programs = {.projects = projects};
  struct map seen = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
      for (size_t i = 0; c->rounds[pass] > 0 && i < c->strategies.count; i++) {
        struct build *build = find_or_add(&programs, build_of(c, pass));
        const char *key = key_of(build, program_of(c, c->strategies.items[i], pass, 0));
        int layouts = map_get(&seen, key) ? 0 : pass == PASS_TIME ? (int)plan->layouts : 1;
        for (int layout = 0; layout < layouts; layout++)
          list_add(&build->programs, program_of(c, c->strategies.items[i], pass, layout));
        map_set(&seen, key, key);
      }
  return programs;
}

static uint64_t digest_of(const char *path) {
  size_t mark = memory_mark(), size;
  const char *bytes = read_file(path, LARGEST_PROGRAM, &size);
  uint64_t sum = digest(DIGEST_START, bytes, size);
  memory_release(mark);
  return sum;
}

static long long modified(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    die_errno("cannot find %s", path);
  return status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec;
}

/* Has the programs of one project in the build linked, and enters their paths. */
static void link_project(const struct candidates *candidates, const char *workload,
                         const struct build *build, struct map *paths) {
  struct wanted_program *wanted = NULL;
  struct list names = {0};
  size_t count = 0;
  for (const char **name = build->programs.items; *name; name++) {
    struct list parts = list_split(*name, "/");
    size_t first = after(*name, LAYOUTS) ? 2 : 0;
    if (!same(parts.items[first], workload))
      continue;
    *PUSH(wanted, count) = (struct wanted_program){.strategy = parts.items[first + 1],
                                                   .layout = first ? atoi(parts.items[1]) : 0,
                                                   .probed = parts.count > first + 2};
    list_add(&names, *name);
  }
  if (count > 0)
    candidates_link(candidates, build->params, wanted, count);
  for (size_t i = 0; i < count; i++)
    map_set(paths, names.items[i], wanted[i].path);
}

static void make(struct programs *programs, struct build *build, const struct toolchain *toolchain,
                 const struct scope *scope) {
  bool of_projects = same(build->variant, PROJECT_VARIANT);
  size_t distinct = 0;
  for (size_t i = 0; i < build->programs.count; i++)
    distinct += !after(build->programs.items[i], LAYOUTS);
  if (!of_projects)
    fprintf(stderr, "Building %zu programs: OCaml %s, %s%s%s\n", distinct, build->ocaml,
            build->variant, *build->params ? ", " : "", build->params);
  struct description made =
      tree_build((struct order){toolchain->source, build->variant, build->params, scope,
                                of_projects ? (struct list){0} : build->programs});
  if (!same(made.digest, toolchain->digest))
    die("the runtime in %s changed during the build; nothing was measured", toolchain->prefix);
  struct map paths = {0};
  for (size_t i = 0; of_projects && i < scope->workload_count; i++) {
    const char *name = scope->workloads[i].name;
    link_project(map_get(&programs->projects, name), name, build, &paths);
  }
  build->cc = made.cc;
  build->cflags = made.cflags;
  build->runtime = made.digest;
  for (size_t i = 0; i < build->programs.count; i++) {
    const char *program = build->programs.items[i], *key = key_of(build, program);
    const char *path = of_projects ? map_get(&paths, program) : format("%s/%s", made.bin, program);
    struct file *file = NEW(struct file);
    *file = (struct file){.path = path, .modified = modified(path), .digest = digest_of(path)};
    map_set(&programs->files, key, file);
    if (!after(program, LAYOUTS))
      *PUSH(programs->digests, programs->digest_count) =
          (struct pair){key, format("%016" PRIx64, file->digest)};
  }
}

void programs_build(struct programs *programs, const struct plan *plan, const struct scope *scope) {
  for (size_t i = 0; i < programs->build_count; i++)
    make(programs, &programs->builds[i], plan_toolchain(plan, programs->builds[i].ocaml), scope);
}

const char *program_path(const struct programs *programs, const struct run_case *c,
                         const char *strategy, enum pass pass, int layout) {
  struct build build = build_of(c, pass);
  struct file *file =
      map_get(&programs->files, key_of(&build, program_of(c, strategy, pass, layout)));
  long long now = modified(file->path);
  if (now != file->modified && digest_of(file->path) != file->digest)
    die("%s was changed during the run; the samples so far are kept", file->path);
  file->modified = now;
  return file->path;
}

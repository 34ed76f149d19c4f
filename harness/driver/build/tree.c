#include "driver/build/build.h"

#include <inttypes.h>

#define RECORD struct description
#define CATALOGUE(member) FIELD_AS(#member, WORDS, catalogue.member)
static const struct shape description_shape = {SHAPE(
    FIELD_AS("ocaml", TEXT, version), FIELD(TEXT, prefix), FIELD(TEXT, digest), FIELD(TEXT, cc),
    FIELD(TEXT, cflags), FIELD(TEXT, bin), FIELD(TEXT, build_dir), FIELD(INTEGER, least_minor_heap),
    FIELD(INTEGER, most_minor_heap), CATALOGUE(workloads), CATALOGUE(strategies),
    CATALOGUE(test_strategies), CATALOGUE(baselines), CATALOGUE(parameters))};

static struct description read_description(const char *output) {
  struct list lines = list_split(output, "\n");
  struct section section = {.where = "make describe"};
  for (const struct field *field = description_shape.fields; field->key; field++)
    for (size_t i = 0; i < lines.count; i++) {
      const char *value = after(lines.items[i], format("%s=", field->key));
      if (value)
        section_set(&section, field->key, value, section.where);
    }
  struct description description = {0};
  record_from_section(&description_shape, &description, &section);
  return description;
}

/* A folder whose path Make cannot handle is reached through a link in the build's folder. */
static const char *folder_for_make(const char *folder, const char *name, const char *source) {
  if (suits_make(folder))
    return folder;
  const char *build_dir = tree_build((struct order){.source = source}).build_dir;
  const char *links = format("%s/outside/%016" PRIx64, build_dir, text_digest(folder));
  const char *link = format("%s/%s", links, name);
  make_directories(links);
  if (symlink(folder, link) != 0 && errno != EEXIST)
    die_errno("cannot write %s", link);
  return link;
}

const char *tree_externals(const struct scope *scope, const char *source) {
  struct list pairs = {0};
  for (size_t i = 0; i < scope->externals.count; i++) {
    char *path = copy(scope->externals.items[i]), *name = strsep(&path, "=");
    const char *file = folder_has(path, ".") ? "" : strrchr(path, '/');
    const char *folder = format("%.*s", (int)(strlen(path) - strlen(file)), path);
    list_add_format(&pairs, "%s=%s%s", name, folder_for_make(folder, name, source), file);
  }
  return format("EXTERNAL=%s", list_join(&pairs, " "));
}

/* After the message that has the cause, each level of Make would say that it failed. */
static const char without_echoes[] =
    "set -o pipefail; { make \"$@\" 2>&1 >&3 | "
    "sed -u -E '/^make.*: [*]{3} ([[].* Error|Waiting)/d' >&2; } 3>&1";

struct description tree_build(struct order order) {
  const char *variant = order.variant ? order.variant : "lto";
  const char *params = order.params ? order.params : "";
  const struct scope *scope = order.scope ? order.scope : &(struct scope){0};
  struct list outside = {0};
  for (size_t i = 0; i < scope->workload_count; i++) {
    const struct workload *workload = &scope->workloads[i];
    if (workload->is_outside && !workload->supplier)
      list_add(&outside, folder_for_make(workload->folder, workload->name, order.source));
  }
  struct list argv = LIST(
      "bash", "-c", without_echoes, "make", "-s", "--no-print-directory", "-C", home_directory(),
      format("OCAML=%s", order.source), format("VARIANT=%s", variant), format("PARAMS=%s", params),
      tree_externals(scope, order.source), format("OUTSIDE=%s", list_join(&outside, " ")),
      format("PROGRAMS=%s", list_join(&order.programs, " ")), "describe",
      order.programs.count ? "programs" : NULL);
  /* The make that started the driver must not lend this one its variables or job slots. */
  struct outcome made = process_run((struct process){
      .argv = argv, .environment = LIST("MAKEFLAGS", "MFLAGS", "MAKELEVEL"), .show_errors = true});
  struct description description = read_description(made.output);
  if (!outcome_ok(&made) || !*description.version)
    die("the build failed (OCAML=%s VARIANT=%s%s%s); nothing was measured", order.source, variant,
        *params ? " " : "", params);
  return description;
}

void tree_need(const char *group) {
  struct outcome outcome = process_run((struct process){
      .argv = LIST("scripts/need", group), .directory = home_directory(), .show_output = true});
  if (!outcome_ok(&outcome))
    die("tools are missing; nothing was measured");
}

const char *tree_commit(void) {
  struct outcome answer = process_run(
      (struct process){.argv = LIST("scripts/revision"), .directory = home_directory()});
  return outcome_ok(&answer) ? trim(answer.output) : "unknown";
}

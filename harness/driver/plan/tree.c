#include "driver/plan/tree.h"

#include "driver/base/home.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static json_t *read_description(const char *output) {
  json_t *description = json_object();
  struct list lines = list_split(output, "\n");
  for (size_t i = 0; i < lines.count; i++) {
    char *value = lines.items[i], *key = strsep(&value, "=");
    if (value)
      json_object_set_new(description, key, json_string(value));
  }
  list_free(&lines);
  return description;
}

json_t *tree_build(const char *ocaml, const char *variant, const char *params,
                   const char *externals, const struct list *programs) {
  struct list argv = LIST("make", "-s", "--no-print-directory", "-C", home_directory());
  list_add_format(&argv, "OCAML=%s", ocaml);
  list_add_format(&argv, "VARIANT=%s", variant);
  list_add_format(&argv, "PARAMS=%s", params);
  list_add_format(&argv, "EXTERNAL=%s", externals);
  if (programs) {
    char *names = list_join(programs, " ");
    list_add_format(&argv, "PROGRAMS=%s", names);
    free(names);
    list_add(&argv, "programs");
  }
  list_add(&argv, "describe");
  /* The make that started the driver must not lend this one its variables or job slots. */
  struct outcome made = process_run((struct process){
      .argv = argv, .environment = LIST("MAKEFLAGS", "MFLAGS", "MAKELEVEL"), .show_errors = true});
  json_t *description = read_description(made.output);
  if (!outcome_ok(&made) || !*text_at(description, "ocaml"))
    die("the build failed (OCAML=%s VARIANT=%s%s%s); nothing was measured", ocaml, variant,
        *params ? " " : "", params);
  outcome_free(&made);
  return description;
}

const char *default_compiler(void) { return getenv("OCAML") ? getenv("OCAML") : ""; }

struct catalogue catalogue_of(const json_t *description) {
  return (struct catalogue){
      .workloads = list_split(text_at(description, "workloads"), BLANKS),
      .strategies = list_split(text_at(description, "strategies"), BLANKS),
      .test_strategies = list_split(text_at(description, "test_strategies"), BLANKS),
      .baselines = list_split(text_at(description, "baselines"), BLANKS),
      .parameters = list_split(text_at(description, "parameters"), BLANKS),
  };
}

void tree_need(const char *group) {
  struct outcome outcome = process_run((struct process){
      .argv = LIST("scripts/need", group), .directory = home_directory(), .show_output = true});
  if (!outcome_ok(&outcome))
    die("tools are missing; `%s/scripts/need %s` installs them", home_directory(), group);
  outcome_free(&outcome);
}

char *shipped_experiment_path(const char *name) {
  return format("%s/harness/experiments/%s.ini", home_directory(), name);
}

struct list shipped_experiments(void) {
  struct list names = {0};
  char *pattern = shipped_experiment_path("*");
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *file = strrchr(found.gl_pathv[i], '/') + 1;
    list_add_format(&names, "%.*s", (int)(strlen(file) - strlen(".ini")), file);
  }
  globfree(&found);
  free(pattern);
  return names;
}

#include "driver/plan/options.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/process.h"
#include "driver/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { ANSWER_TIMEOUT = 60, BAD_USAGE = 2 };

static struct outcome ask(struct list argv) {
  list_add(&argv, "--options");
  return process_run((struct process){.argv = argv, .timeout = ANSWER_TIMEOUT});
}

static struct list option_names(const char *program) {
  struct outcome answer = ask(LIST(program));
  if (!outcome_ok(&answer))
    die("%s --options: %s", program, outcome_text(&answer));
  struct list names = list_split(answer.output, "\n");
  for (size_t i = 0; i < names.count; i++)
    *strchrnul(names.items[i], '\t') = '\0';
  outcome_free(&answer);
  return names;
}

static void check_values(const char *program, const struct setting *setting) {
  char *option = format("--%s", setting->key);
  for (size_t i = 0; i < setting->values.count; i++) {
    struct outcome answer = ask(LIST(program, option, setting->values.items[i]));
    if (answer.end == PROCESS_EXITED && answer.code == BAD_USAGE)
      die("%s: %s = %.60s: %.*s", setting->where, setting->key, setting->values.items[i],
          (int)strcspn(answer.errors, "\n"), answer.errors);
    outcome_free(&answer);
  }
  free(option);
}

static void check_group(const struct group *group, const char *bin,
                        const struct catalogue *catalogue) {
  char *program = format("%s/%s/%s", bin, group->workload, group->baseline);
  struct list keys = option_names(program);
  group_keys(&keys, catalogue);
  for (size_t i = 0; i < group->setting_count; i++) {
    const struct setting *setting = &group->settings[i];
    require_known(setting->where, "key", setting->key, &keys);
    if (is_workload_option(setting->key))
      check_values(program, setting);
  }
  list_free(&keys);
  free(program);
}

void check_workload_options(const struct group *groups, size_t count,
                            const struct catalogue *catalogue, const char *ocaml,
                            const char *externals) {
  struct list programs = {0};
  for (size_t i = 0; i < count; i++) {
    char *program = format("%s/%s", groups[i].workload, groups[i].baseline);
    list_add_new(&programs, program);
    free(program);
  }
  json_t *description = tree_build(ocaml, "lto", "", externals, &programs);
  for (size_t i = 0; i < count; i++)
    check_group(&groups[i], text_at(description, "bin"), catalogue);
  json_decref(description);
  list_free(&programs);
}

#include "driver/build/build.h"

enum { ANSWER_TIMEOUT = 60, BAD_USAGE = 2 };

static struct outcome ask(struct list argv) {
  list_add(&argv, "--options");
  return process_run((struct process){.argv = argv, .timeout = ANSWER_TIMEOUT});
}

static void validate_option(const char *program, const struct axis *axis, const char *value) {
  struct outcome answer = ask(LIST(program, format("--%s", axis->key), value));
  if (answer.end == PROCESS_EXITED && answer.code == BAD_USAGE)
    die("%s: %s = %.60s: %.*s", axis->where, axis->key, value, (int)strcspn(answer.errors, "\n"),
        answer.errors);
}

static void validate_minor_heap(const struct axis *axis, long long words, struct toolchains all) {
  for (const struct description *d = all.descriptions; d < all.descriptions + all.count; d++) {
    if (words < d->least_minor_heap)
      die("%s: %s = %lld: OCaml %s would change that to its minimum, %lld words", axis->where,
          axis->key, words, d->version, d->least_minor_heap);
    if (d->most_minor_heap && words > d->most_minor_heap)
      die("%s: %s = %lld: OCaml %s would change that to its maximum, %lld words", axis->where,
          axis->key, words, d->version, d->most_minor_heap);
  }
}

static void validate_options(const struct group *group, const char *program,
                             const struct scope *scope) {
  struct outcome answer = ask(LIST(program));
  if (!outcome_ok(&answer))
    die("%s --options: %s", program, outcome_text(&answer));
  struct list lines = list_split(answer.output, "\n"), keys = {0};
  struct list common = group_keys(&scope->catalogue);
  for (size_t i = 0; i < lines.count; i++)
    list_add_format(&keys, "%.*s", (int)strcspn(lines.items[i], "\t"), lines.items[i]);
  list_extend(&keys, &common);
  for (const struct axis *axis = group->axes; axis < group->axes + group->axis_count; axis++) {
    require_known(axis->where, "key", axis->key, &keys);
    if (is_workload_option(axis->key))
      for (size_t i = 0; i < axis->values.count; i++)
        validate_option(program, axis, axis->values.items[i]);
  }
}

static bool is_supplied(const struct group *group, const struct scope *scope) {
  return scope_workload(scope, group->common.workload, NULL)->supplier;
}

static void validate_minor_heaps(const struct group *group, struct toolchains toolchains) {
  for (const struct axis *axis = group->axes; axis < group->axes + group->axis_count; axis++)
    if (same(axis->key, "gc.minor_heap"))
      for (size_t i = 0; i < axis->values.count; i++)
        validate_minor_heap(axis, atoll(axis->values.items[i]), toolchains);
}

static char *program_of(const struct group *group) {
  return format("%s/%s", group->common.workload, group->common.baseline);
}

void validate_settings(struct groups groups, const struct scope *scope,
                       struct toolchains toolchains) {
  struct order order = {.source = toolchains.items[0].source, .scope = scope};
  for (size_t i = 0; i < groups.count; i++)
    if (!is_supplied(&groups.items[i], scope))
      list_add_new(&order.programs, program_of(&groups.items[i]));
  const char *bin = order.programs.count ? tree_build(order).bin : NULL;
  for (const struct group *group = groups.items; group < groups.items + groups.count; group++) {
    if (!is_supplied(group, scope))
      validate_options(group, format("%s/%s", bin, program_of(group)), scope);
    validate_minor_heaps(group, toolchains);
  }
}

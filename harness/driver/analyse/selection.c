#include "driver/analyse/analysis.h"

struct conditions conditions_read(const struct entry *entry, const char *example) {
  struct conditions conditions = {0};
  struct list texts = list_split(entry ? entry->value : "", ",");
  struct list relations = LIST("=", "!=", "<", "<=", ">", ">=");
  for (size_t i = 0; entry && i < texts.count; i++) {
    const char *text = trim(copy(texts.items[i]));
    int left = (int)strcspn(text, "<>=!"), length = (int)strspn(text + left, "<>=!");
    struct condition read = {trim(format("%.*s", left, text)), format("%.*s", length, text + left),
                             trim(copy(text + left + length))};
    double number;
    if (!*text)
      continue;
    if (!*read.left || !*read.right || !list_has(&relations, read.relation) ||
        (strpbrk(read.relation, "<>") && !read_number(read.right, &number)))
      die("%s: cannot read '%s'; %s takes a list of such as '%s'", entry->where, text, entry->key,
          example);
    *PUSH(conditions.items, conditions.count) = read;
  }
  return conditions;
}

static bool meets(const struct condition *condition, const char *value) {
  const char *relation = condition->relation;
  double ours, theirs;
  bool numbers = read_number(value, &ours) && read_number(condition->right, &theirs);
  if (numbers ? ours == theirs : same(value, condition->right))
    return strchr(relation, '=') && *relation != '!';
  return *relation == '!' || (numbers && *relation == (ours < theirs ? '<' : '>'));
}

const struct condition *first_unmet(struct conditions conditions, const struct run_case *c,
                                    bool defaults_meet) {
  for (size_t i = 0; i < conditions.count; i++) {
    const char *value = case_value(c, conditions.items[i].left);
    if (!meets(&conditions.items[i], value) && (*value || !defaults_meet))
      return &conditions.items[i];
  }
  return NULL;
}

long major_version(const struct plan *plan, const char *ocaml) {
  const struct toolchain *toolchain = plan_toolchain(plan, ocaml);
  return strtol(toolchain ? toolchain->version : ocaml, NULL, 10);
}

bool selects(const struct selection *selection, const struct plan *plan, const struct run_case *c) {
  return (!selection->workloads.count || list_has(&selection->workloads, c->workload)) &&
         (!selection->groups.count || list_has(&selection->groups, c->group)) &&
         (!*selection->tag || list_has(&c->tags, selection->tag)) &&
         (!*selection->compiler ||
          strtol(selection->compiler, NULL, 10) == major_version(plan, c->ocaml)) &&
         !first_unmet(selection->where, c, false);
}

struct sweep select_cases(const struct selection *selection, const struct plan *plan,
                          const char *ocaml) {
  struct sweep found = {0}, kept = {0};
  double greatest = NAN;
  for (size_t turn = 0; turn == 0 || turn < selection->workloads.count; turn++)
    for (size_t before = found.count, any = 0; any < 2 && found.count == before; any++)
      for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
        if ((!ocaml || same(c->ocaml, ocaml)) &&
            list_index(&selection->workloads, c->workload) == turn && selects(selection, plan, c) &&
            (any || !first_unmet(selection->prefer, c, false))) {
          *PUSH(found.cases, found.count) = c;
          greatest = fmax(greatest, case_number(c, selection->greatest));
        }
  for (size_t i = 0; i < found.count; i++)
    if (isnan(greatest) || case_number(found.cases[i], selection->greatest) == greatest)
      *PUSH(kept.cases, kept.count) = found.cases[i];
  return kept;
}

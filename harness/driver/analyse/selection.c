#include "driver/analyse/analysis.h"

struct conditions conditions_read(const struct entry *entry, const char *example) {
  struct conditions conditions = {0};
  if (!entry)
    return conditions;
  struct list texts = list_split(entry->value, ",");
  struct list relations = LIST("=", "!=", "<", "<=", ">", ">=");
  for (size_t i = 0; i < texts.count; i++) {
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
  bool are_numbers = read_number(value, &ours) && read_number(condition->right, &theirs);
  bool are_equal = are_numbers ? ours == theirs : same(value, condition->right);
  if (same(relation, "!="))
    return !are_equal;
  if (are_equal)
    return same(relation, "=") || same(relation, "<=") || same(relation, ">=");
  if (!are_numbers)
    return false;
  return ours < theirs ? relation[0] == '<' : relation[0] == '>';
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
  if (selection->workloads.count && !list_has(&selection->workloads, c->workload))
    return false;
  if (selection->groups.count && !list_has(&selection->groups, c->group))
    return false;
  if (*selection->tag && !list_has(&c->tags, selection->tag))
    return false;
  if (*selection->compiler &&
      strtol(selection->compiler, NULL, 10) != major_version(plan, c->ocaml))
    return false;
  return !first_unmet(selection->where, c, false);
}

/* Adds the cases of one workload, or for NULL of all: the preferred ones, if there are any. */
static void add_selected(struct sweep *found, const struct selection *selection,
                         const struct plan *plan, const char *ocaml, const char *workload) {
  struct sweep all = {0}, preferred = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    if ((ocaml && !same(c->ocaml, ocaml)) || (workload && !same(c->workload, workload)) ||
        !selects(selection, plan, c))
      continue;
    *PUSH(all.cases, all.count) = c;
    if (!first_unmet(selection->prefer, c, false))
      *PUSH(preferred.cases, preferred.count) = c;
  }
  const struct sweep *chosen = preferred.count ? &preferred : &all;
  for (size_t i = 0; i < chosen->count; i++)
    *PUSH(found->cases, found->count) = chosen->cases[i];
}

/* All of them, if none gives the setting a number. */
static struct sweep with_greatest(struct sweep cases, const char *setting) {
  double greatest = NAN;
  for (size_t i = 0; i < cases.count; i++)
    greatest = fmax(greatest, case_number(cases.cases[i], setting));
  if (isnan(greatest))
    return cases;
  struct sweep kept = {0};
  for (size_t i = 0; i < cases.count; i++)
    if (case_number(cases.cases[i], setting) == greatest)
      *PUSH(kept.cases, kept.count) = cases.cases[i];
  return kept;
}

struct sweep select_cases(const struct selection *selection, const struct plan *plan,
                          const char *ocaml) {
  const struct list *workloads = &selection->workloads;
  struct sweep found = {0};
  if (workloads->count == 0)
    add_selected(&found, selection, plan, ocaml, NULL);
  for (size_t i = 0; i < workloads->count; i++) {
    bool is_repeated = list_index(workloads, workloads->items[i]) < i;
    if (!is_repeated)
      add_selected(&found, selection, plan, ocaml, workloads->items[i]);
  }
  return with_greatest(found, selection->greatest);
}

#include "driver/analyse/analysis.h"

#define SELECTION_FIELDS                                                                           \
  FIELD_AS("workload", WORDS, cases.workloads), FIELD_AS("group", WORDS, cases.groups),            \
      FIELD_AS("figure", TEXT, cases.tag), FIELD_AS("compiler", TEXT, cases.compiler),             \
      FIELD_AS("where", TEXT, cases.where_text), FIELD_AS("prefer", TEXT, cases.prefer_text),      \
      FIELD_AS("greatest", TEXT, cases.greatest)

#define RECORD struct claim
static const struct shape claim_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, words), FIELD(TEXT, metric),
          FIELD_AS("test", TEXT, test_text), FIELD(TEXT, command), FIELD(NUMBER, published))};
#undef RECORD

#define RECORD struct size
static const struct shape size_shape = {SHAPE(SELECTION_FIELDS, FIELD(WORDS, claims),
                                              FIELD_AS("needs", TEXT, needs_text),
                                              FIELD(TEXT, command))};
#undef RECORD

#define RECORD struct published
static const struct shape published_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, title), FIELD(TEXT, about), FIELD(TEXT, along),
          FIELD(TEXT, metric), FIELD(WORDS, columns), FIELD(WORDS, values))};
#undef RECORD

#define RECORD struct figure_plan
static const struct shape figure_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, title), FIELD(TEXT, about), FIELD(TEXT, kind),
          FIELD(TEXT, along), FIELD(TEXT, label), FIELD(TEXT, relative_to),
          FIELD_AS("metric", WORDS, metrics), FIELD(WORDS, strategies), FIELD(FLAG, only_these),
          FIELD(NUMBER, limit), FIELD(TEXT, dashed), FIELD_AS("dashed_where", TEXT, dashed_text),
          FIELD(TEXT, dashed_label), FIELD(TEXT, heading), FIELD(TEXT, x_metric))};
#undef RECORD

#define RECORD struct question
static const struct shape question_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, words), FIELD(TEXT, about), FIELD(TEXT, metric),
          FIELD_AS("needs", TEXT, needs_text), FIELD(WORDS, among), FIELD(WORDS, except),
          FIELD(TEXT, rival), FIELD(TEXT, rival_label), FIELD(NUMBER, margin),
          FIELD(TEXT, at_equal), FIELD(TEXT, along), FIELD(TEXT, command))};
#undef RECORD

#define RECORD struct caution
static const struct shape caution_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, words), FIELD(TEXT, metric), FIELD(NUMBER, above))};
#undef RECORD

#define RECORD struct remark
static const struct shape credit_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, title), FIELD_AS("about", TEXT, words))};
static const struct shape term_shape = {SHAPE(SELECTION_FIELDS, FIELD(TEXT, words))};
static const struct shape caveat_shape = {
    SHAPE(SELECTION_FIELDS, FIELD(TEXT, words), FIELD(WORDS, same))};
#undef RECORD

static struct conditions conditions_at(const struct section *section, const char *key) {
  return conditions_read(section_entry(section, key), "size >= 10");
}

static const struct entry *required(const struct section *section, const char *key) {
  const struct entry *entry = section_entry(section, key);
  if (!entry || !*entry->value)
    die("%s: [%s] needs the key '%s'", section->where, section->name, key);
  return entry;
}

static void *read_clause(struct study *study, const struct shape *shape, void *record,
                         struct clause start) {
  const struct entry *compiler = section_entry(start.section, "compiler");
  if (compiler && *compiler->value && !strchr(DIGITS, *compiler->value))
    die("%s: compiler is a version, such as 5; for a label, write 'where = ocaml = %s'",
        compiler->where, compiler->value);
  start.cases.where = conditions_at(start.section, "where");
  start.cases.prefer = conditions_at(start.section, "prefer");
  memcpy(record, &start, sizeof start);
  record_from_section(shape, record, start.section);
  memcpy(PUSH(study->clauses, study->clause_count), record, sizeof start);
  return record;
}

/* "name" or "name@compiler". The strategy is "" if the text is neither. */
static struct side side_of(const char *text) {
  char *name = trim(copy(text)), *at = strchr(name, '@');
  struct side side = {name, ""};
  if (at) {
    *at = '\0';
    side.ocaml = at + 1;
  }
  if (strpbrk(name, BLANKS) || (at && !*side.ocaml))
    side.strategy = "";
  return side;
}

#define EXAMPLE_TEST "mine / theirs < 1.5"

static _Noreturn void refuse_test(const struct entry *entry) {
  die("%s: a test is a ratio and its bound, such as '" EXAMPLE_TEST "'", entry->where);
}

static struct test test_of(struct condition inequality, const struct entry *entry) {
  struct list sides = list_split(inequality.left, "/÷");
  if (sides.count != 2 || !strpbrk(inequality.relation, "<>"))
    refuse_test(entry);
  struct test test = {.over = side_of(sides.items[0]),
                      .under = side_of(sides.items[1]),
                      .below = *inequality.relation == '<'};
  if (!*test.over.strategy || !*test.under.strategy)
    refuse_test(entry);
  test.bound = require_positive(entry->where, "a test's bound", inequality.right);
  return test;
}

static void finish_claim(struct claim *claim) {
  const struct entry *entry = required(claim->section, "test");
  struct conditions inequalities = conditions_read(entry, EXAMPLE_TEST);
  if (inequalities.count == 0)
    refuse_test(entry);
  for (size_t i = 0; i < inequalities.count; i++)
    *PUSH(claim->tests, claim->test_count) = test_of(inequalities.items[i], entry);
  if (!*claim->metric)
    claim->metric = "time";
  if (!*claim->words)
    claim->words = claim->test_text;
}

static void finish_figure(struct figure_plan *figure) {
  struct list kinds = LIST("curves", "bars", "rows", "tradeoff");
  require_known(required(figure->section, "kind")->where, "kind", figure->kind, &kinds);
  required(figure->section, "along");
  const struct entry *x_metric = section_entry(figure->section, "x_metric");
  if (same(figure->kind, "tradeoff"))
    required(figure->section, "x_metric");
  else if (x_metric)
    die("%s: only 'kind = tradeoff' has an x_metric", x_metric->where);
  if (!*figure->title)
    figure->title = figure->name;
  figure->dashed_where = conditions_at(figure->section, "dashed_where");
}

static void finish_question(struct question *question) {
  question->needs = conditions_at(question->section, "needs");
  if (*question->at_equal)
    required(question->section, "along");
}

/* For a section [kind NAME]. Dies unless the kind is known. */
static struct clause clause_of(const struct section *section, const char *source,
                               const char **kind) {
  struct list kinds = LIST("claim", "figure", "size", "published", "question", "caution", "caveat",
                           "term", "study");
  for (size_t i = 0; i < kinds.count; i++) {
    const char *name = section_subject(section, kinds.items[i]);
    if (name) {
      *kind = kinds.items[i];
      return (struct clause){.name = name, .source = source, .section = section};
    }
  }
  require_known(section->where, "kind of section",
                format("%.*s", (int)strcspn(section->name, BLANKS), section->name), &kinds);
  die("%s: [%s] needs a name", section->where, section->name);
}

static void read_section(struct study *study, const struct section *section, const char *source) {
  if (section_subject(section, "study") || strcasecmp(section->name, "study") == 0) {
    struct clause start = {.name = source, .source = source, .section = section};
    read_clause(study, &credit_shape, PUSH(study->credits, study->credit_count), start);
    return;
  }
  const char *kind;
  struct clause start = clause_of(section, source, &kind);
  if (same(kind, "claim")) {
    finish_claim(read_clause(study, &claim_shape, PUSH(study->claims, study->claim_count), start));
  } else if (same(kind, "figure")) {
    finish_figure(
        read_clause(study, &figure_shape, PUSH(study->figures, study->figure_count), start));
  } else if (same(kind, "question")) {
    finish_question(
        read_clause(study, &question_shape, PUSH(study->questions, study->question_count), start));
  } else if (same(kind, "size")) {
    struct size *size = PUSH(study->sizes, study->size_count);
    read_clause(study, &size_shape, size, start);
    size->needs = conditions_at(section, "needs");
  } else if (same(kind, "published")) {
    struct published *table = PUSH(study->published, study->published_count);
    read_clause(study, &published_shape, table, start);
    if (table->values.count % (table->columns.count + 1))
      die("%s: each row of values is a strategy and a number for each column", section->where);
  } else if (same(kind, "caution")) {
    read_clause(study, &caution_shape, PUSH(study->cautions, study->caution_count), start);
  } else if (same(kind, "term")) {
    read_clause(study, &term_shape, PUSH(study->terms, study->term_count), start);
  } else {
    read_clause(study, &caveat_shape, PUSH(study->caveats, study->caveat_count), start);
  }
}

struct study study_read(const struct plan *plan) {
  struct study study = {0};
  for (size_t i = 0; i < plan->claims.count; i++)
    read_section(&study, &plan->claims.items[i], "");
  size_t own_claims = study.claim_count;

  const char *folder = format("%s/harness/studies", home_if_any() ? home_if_any() : "/dev/null");
  struct list names = names_in(folder, ".ini"), asked = words_of(plan->study);
  for (size_t i = 0; i < names.count; i++)
    if (!asked.count || list_has(&asked, names.items[i]) || same(names.items[i], "common")) {
      struct sections file = read_sections(format("%s/%s.ini", folder, names.items[i]));
      for (size_t j = 0; j < file.count; j++)
        read_section(&study, &file.items[j], names.items[i]);
    }

  /* The experiment's claim keeps a name that a study's has too. */
  for (size_t i = own_claims; i < study.claim_count; i++)
    for (size_t j = 0; j < own_claims; j++)
      if (same(study.claims[i].name, study.claims[j].name))
        study.claims[i].name = format("%s:%s", study.claims[i].source, study.claims[i].name);
  return study;
}

const struct remark *study_credit(const struct study *study, const char *source) {
  for (size_t i = 0; i < study->credit_count; i++)
    if (same(study->credits[i].source, source))
      return &study->credits[i];
  return NULL;
}

static bool is_about(const struct remark *caveat, const struct test *test) {
  if (!test)
    return caveat->same.count == 0;
  return list_has(&caveat->same, test->over.strategy) &&
         list_has(&caveat->same, test->under.strategy) && same(test->over.ocaml, test->under.ocaml);
}

const char *study_caveat(const struct study *study, const struct plan *plan,
                         const struct run_case *c, const struct test *test) {
  for (size_t i = 0; i < study->caveat_count; i++) {
    const struct remark *caveat = &study->caveats[i];
    if (selects(&caveat->cases, plan, c) && is_about(caveat, test))
      return caveat->words;
  }
  return "";
}

const struct published *published_table(const struct study *study, const struct plan *plan,
                                        const struct run_case *c) {
  for (size_t i = 0; c && i < study->published_count; i++) {
    const struct published *table = &study->published[i];
    if (selects(&table->cases, plan, c) && list_has(&table->columns, case_value(c, table->along)) &&
        !*study_caveat(study, plan, c, NULL))
      return table;
  }
  return NULL;
}

double published_at(const struct published *table, size_t column, const char *strategy) {
  if (!table || column >= table->columns.count || !list_has(&table->values, strategy))
    return NAN;
  size_t row = list_index(&table->values, strategy);
  double number;
  return read_number(table->values.items[row + 1 + column], &number) ? number : NAN;
}

double published_value(const struct published *table, const struct run_case *c,
                       const char *strategy) {
  if (!table)
    return NAN;
  size_t column = list_index(&table->columns, case_value(c, table->along));
  return published_at(table, column, strategy);
}

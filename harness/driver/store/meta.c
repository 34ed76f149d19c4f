#include "driver/store/store.h"

/* The file has a case's passes by name, and one count of rounds for whichever is timed. */
static void write_passes(const void *record, json_t *json) {
  const struct run_case *c = record;
  json_t *passes = json_array();
  for (enum pass pass = 0; pass < PASS_COUNT; pass++)
    if (c->rounds[pass] > 0)
      json_array_append_new(passes, json_string(pass_names[pass]));
  json_object_update_new(json, json_pack("{so si si}", "passes", passes, "rounds",
                                         c->rounds[PASS_TIME] + c->rounds[PASS_INSTRUCTIONS],
                                         "probe_rounds", c->rounds[PASS_PROBE]));
}

struct passes {
  struct list passes;
  long long rounds, probe_rounds;
};

#define RECORD struct passes
static const struct shape passes_shape = {
    SHAPE(FIELD(WORDS, passes), FIELD(INTEGER, rounds), FIELD(INTEGER, probe_rounds))};
#undef RECORD

static void read_passes(void *record, const json_t *json, const char *where) {
  struct run_case *c = record;
  struct passes read = {0};
  struct list valid = list_of(pass_names);
  record_from_json(&passes_shape, &read, json, where);
  for (size_t i = 0; i < read.passes.count; i++) {
    enum pass pass = require_known(where, "pass", read.passes.items[i], &valid);
    long long rounds = read.rounds;
    if (pass == PASS_PROBE)
      rounds = read.probe_rounds;
    else if (pass == PASS_BREAKDOWN)
      rounds = 1;
    c->rounds[pass] = MIN(MAX(rounds, 1), MAX_ROUNDS);
  }
  bool distinct = c->strategies.count > 0;
  for (size_t i = 0; i < c->strategies.count; i++)
    if (list_index(&c->strategies, c->strategies.items[i]) != i)
      distinct = false;
  if (!distinct)
    die("%s: the strategies of case '%s' are not distinct names", where, c->label);
}

#define RECORD struct run_case
static const struct shape case_shape = {
    SHAPE(FIELD(NAME, ocaml), FIELD(NAME, workload), FIELD_AS("case", NAME, label),
          FIELD(NAME, group), FIELD(TEXT, title), FIELD_AS("figure", WORDS, tags),
          FIELD(TEXT, baseline), FIELD(WORDS, strategies),
          PAIRS("settings", settings, setting_count), FIELD(WORDS, swept), FIELD(TEXT, variant),
          FIELD(TEXT, params), FIELD(TEXT, probe_variant), FIELD(INTEGER, most_rounds),
          FIELD(NUMBER, stop_factor), FIELD(TEXT, stop_rival)),
    write_passes, read_passes};
#undef RECORD

#define RECORD struct toolchain
static const struct shape toolchain_shape = {SHAPE(FIELD(NAME, label), FIELD(TEXT, version),
                                                   FIELD(TEXT, source), FIELD(TEXT, prefix),
                                                   FIELD(TEXT, digest))};
#undef RECORD

#define RECORD struct entry
static const struct shape entry_shape = {
    SHAPE(FIELD(NAME, key), FIELD(NAME, value), FIELD(TEXT, where))};
#undef RECORD

#define RECORD struct section
static const struct shape section_shape = {
    SHAPE(FIELD(NAME, name), FIELD(TEXT, where), ARRAY("entries", entries, count, &entry_shape))};
#undef RECORD

static void write_choices(const void *record, json_t *json) {
  const struct plan *plan = record;
  json_object_update_new(json, json_pack("{ss ss}", "metric", pass_names[plan->metric], "method",
                                         method_names[plan->method]));
}

static void read_choices(void *record, const json_t *json, const char *where) {
  struct plan *plan = record;
  struct list methods = list_of(method_names);
  if (same(text_at(json, "metric"), pass_names[PASS_INSTRUCTIONS]))
    plan->metric = PASS_INSTRUCTIONS;
  if (json_object_get(json, "method"))
    plan->method = require_known(where, "method", text_at(json, "method"), &methods);
  for (struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    int timed = MAX(c->rounds[PASS_TIME], c->rounds[PASS_INSTRUCTIONS]);
    c->rounds[PASS_TIME] = c->rounds[PASS_INSTRUCTIONS] = 0;
    c->rounds[plan->metric] = timed;
  }
}

#define RECORD struct plan
static const struct shape plan_shape = {
    SHAPE(FIELD(INTEGER, rounds), FIELD(INTEGER, seed), FIELD(INTEGER, timeout_ms),
          FIELD(INTEGER, layouts), FIELD(TEXT, ocamlrunparam), FIELD(FLAG, shared_rounds),
          FIELD(TEXT, study), ARRAY("claims", claims.items, claims.count, &section_shape),
          ARRAY("toolchains", toolchains, toolchain_count, &toolchain_shape),
          ARRAY("workloads", workloads, workload_count, &workload_shape),
          ARRAY("strategies", strategies, strategy_count, &strategy_shape),
          ARRAY("cases", cases, case_count, &case_shape)),
    write_choices, read_choices};
#undef RECORD

#define RECORD struct host
static const struct shape host_shape = {SHAPE(FIELD(TEXT, name), FIELD(TEXT, cpu),
                                              FIELD(INTEGER, cores), FIELD(TEXT, kernel),
                                              FIELD(TEXT, governor), FIELD(TEXT, clocksource),
                                              FIELD(NUMBER, load), FIELD(TEXT, ocamlrunparam))};
#undef RECORD

#define RECORD struct build
static const struct shape build_shape = {SHAPE(FIELD(TEXT, ocaml), FIELD(TEXT, variant),
                                               FIELD(TEXT, params), FIELD(TEXT, cc),
                                               FIELD(TEXT, cflags), FIELD(TEXT, runtime))};
#undef RECORD

#define RECORD struct scenario
static const struct shape scenario_shape = {SHAPE(FIELD(TEXT, ocaml), FIELD(TEXT, strategy),
                                                  FIELD(TEXT, scenario), FIELD(TEXT, group),
                                                  FIELD(TEXT, status), FIELD(TEXT, detail))};
#undef RECORD

#define RECORD struct meta
static const struct shape meta_shape = {
    SHAPE(FIELD(INTEGER, format), FIELD_AS("run", TEXT, name), FIELD(TEXT, title),
          FIELD(TEXT, created), FIELD(TEXT, command), FIELD_AS("profile", TEXT, preset),
          FIELD(INTEGER, seed), FIELD(TEXT, commit), ARRAY("hosts", hosts, host_count, &host_shape),
          ARRAY("builds", builds, build_count, &build_shape),
          ARRAY("conformance", conformance, conformance_count, &scenario_shape),
          PAIRS("request", request, request_count), FIELD(INTEGER, jobs),
          PAIRS("executables", executables, executable_count))};
#undef RECORD

void meta_read(const char *directory, struct meta *meta, struct plan *plan) {
  const char *path = format("%s/meta.json", directory);
  json_error_t error;
  json_t *json = json_load_file(path, 0, &error);
  if (!json && error.line < 0)
    die("not a run: %s", error.text);
  if (!json)
    die("%s:%d: %s", path, error.line, error.text);
  json_int_t version = json_integer_value(json_object_get(json, "format"));
  if (version < 1)
    die("%s has no format version", path);
  if (version > RESULTS_FORMAT)
    die("%s is in format %lld, but this rootbench reads up to format %d: use a newer release", path,
        version, RESULTS_FORMAT);
  if (!json_is_array(json_object_get(json_object_get(json, "plan"), "cases")))
    die("%s has no plan", path);
  *meta = (struct meta){0};
  *plan = (struct plan){0};
  record_from_json(&meta_shape, meta, json, path);
  record_from_json(&plan_shape, plan, json_object_get(json, "plan"), path);
  json_decref(json);
  const struct run_case *twice = plan_index(plan);
  if (twice)
    die("%s: case '%s' is in the plan twice", path, twice->label);
  plan_describe(plan);
}

void meta_write(const char *directory, const struct meta *meta, const struct plan *plan) {
  const char *path = format("%s/meta.json", directory);
  json_t *json = record_to_json(&meta_shape, meta);
  json_object_set_new(json, "plan", record_to_json(&plan_shape, plan));
  FILE *file = output_open(path);
  json_dumpf(json, file, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
  fputc('\n', file);
  output_close(file, path);
  json_decref(json);
}

static bool has_alike(const struct shape *shape, const void *all, size_t count, const void *record,
                      const char *ignored) {
  for (size_t i = 0; i < count; i++)
    if (!record_difference(shape, (const char *)all + i * shape->size, record, ignored))
      return true;
  return false;
}

/* Verdicts that differ in status both stay, so that a failure on any host is kept. */
void meta_merge(struct meta *meta, const struct meta *other) {
  for (size_t i = 0; i < other->host_count; i++)
    if (!has_alike(&host_shape, meta->hosts, meta->host_count, &other->hosts[i], "load"))
      *PUSH(meta->hosts, meta->host_count) = other->hosts[i];
  for (size_t i = 0; i < other->build_count; i++)
    if (!has_alike(&build_shape, meta->builds, meta->build_count, &other->builds[i], ""))
      *PUSH(meta->builds, meta->build_count) = other->builds[i];
  for (size_t i = 0; i < other->conformance_count; i++)
    if (!has_alike(&scenario_shape, meta->conformance, meta->conformance_count,
                   &other->conformance[i], "detail"))
      *PUSH(meta->conformance, meta->conformance_count) = other->conformance[i];
}

const char *case_difference(const struct run_case *a, const struct run_case *b) {
  return record_difference(&case_shape, a, b, "");
}

const char *plan_difference(const struct plan *a, const struct plan *b) {
  for (size_t i = 0; i < MIN(a->case_count, b->case_count); i++) {
    const char *key = case_difference(&a->cases[i], &b->cases[i]);
    if (key)
      return format("'%s' of %s", key, case_identity(&a->cases[i]));
  }
  return record_difference(&plan_shape, a, b,
                           "shared_rounds study claims toolchains workloads strategies");
}

/* The suite has one phrase for it; see tests/conformance/support/value.ml. */
bool scenario_lost_a_root(const struct scenario *scenario) {
  return same(scenario->status, "failed") && strstr(scenario->detail, " was lost");
}

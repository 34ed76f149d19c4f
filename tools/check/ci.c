#include "check/check.h"

#define TOOL_NAME "rootbench check"

static const char *message_of(const struct finding *finding) {
  struct list lines = LIST(kind_text(finding->kind, "what")), places = finding_lines(finding);
  list_extend(&lines, &places);
  list_add_format(&lines, "Fix: %s", kind_text(finding->kind, "fix"));
  return list_join(&lines, "\n");
}

/* With %XX for each byte that is not among the plain ones. */
static const char *escaped(const char *text, const char *plain) {
  struct list bytes = {0};
  for (const char *c = text; *c; c++)
    list_add_format(&bytes, strchr(plain, *c) ? "%c" : "%%%02X", (unsigned char)*c);
  return list_join(&bytes, "");
}

/* ---- GitHub Actions, which reads commands on stdout ---- */

/* It undoes only these escapes. */
static const char *for_github(const char *text, const char *special) {
  struct list bytes = {0};
  for (const char *c = text; *c; c++)
    list_add_format(&bytes, strchr(special, *c) ? "%%%02X" : "%c", *c);
  return list_join(&bytes, "");
}

static void annotate(const struct source *source, const char *kind, const char *message) {
  fputs("::error ", stdout);
  if (source && source->is_own)
    printf("file=%s,line=%ld,", for_github(source->path, "%\r\n:,"), source->line);
  printf("title=" TOOL_NAME " (%s)::%s\n", kind, for_github(message, "%\r\n"));
}

static const char *why_incomplete(const struct check_result *result) {
  struct list sentences = run_troubles(result->run);
  list_add_format(&sentences, "The check is not complete. It %s.", coverage_text(result));
  return list_join(&sentences, " ");
}

void print_annotations(const struct check_result *result) {
  if (!getenv("GITHUB_ACTIONS") || !same(getenv("GITHUB_ACTIONS"), "true"))
    return;
  for (size_t i = 0; i < result->findings.count; i++) {
    const struct finding *finding = &result->findings.items[i];
    annotate(finding->blamed, finding->kind, message_of(finding));
  }
  if (result->leak)
    annotate(result->totals.sites[0].source, LEAKED, result->leak);
  if (!result->is_complete)
    annotate(NULL, "incomplete", why_incomplete(result));
}

/* ---- SARIF 2.1.0 ---- */

void sarif_require_free(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    if (access(path_parent(absolute_path(path)), W_OK) != 0)
      die_errno("--sarif: cannot write %s", path);
    return;
  }
  if (!S_ISREG(status.st_mode))
    die("--sarif: %s is not a plain file", path);
  const char *name = "";
  json_t *old = json_load_file(path, 0, NULL);
  json_unpack(old, "{s:[{s:{s:{s:s}}}]}", "runs", "tool", "driver", "name", &name);
  if (status.st_size > 0 && !same(name, TOOL_NAME))
    die("--sarif: %s exists, and " TOOL_NAME " did not write it; name another file", path);
  json_decref(old);
}

static json_t *location_of(const struct source *source) {
  json_t *location = json_pack("{s:[{s:s,s:s}]}", "logicalLocations", "name", source->function,
                               "kind", "function");
  if (source->is_own)
    json_object_set_new(location, "physicalLocation",
                        json_pack("{s:{s:s,s:s},s:{s:I}}", "artifactLocation", "uri",
                                  escaped(source->path, LETTERS DIGITS "/._-"), "uriBaseId",
                                  "%SRCROOT%", "region", "startLine", (json_int_t)source->line));
  return location;
}

static json_t *result_of(const struct source *source, const char *kind, const char *message) {
  json_t *locations = source ? json_pack("[o]", location_of(source)) : json_array();
  return json_pack("{s:s,s:s,s:{s:s},s:o}", "ruleId", kind, "level", "error", "message", "text",
                   message, "locations", locations);
}

static json_t *rule_of(const char *kind) {
  return json_pack("{s:s,s:{s:s},s:{s:s}}", "id", kind, "shortDescription", "text",
                   kind_text(kind, "what"), "help", "text", kind_text(kind, "fix"));
}

void sarif_write(const struct check_result *result, const char *path) {
  json_t *rules = json_array(), *results = json_array();
  struct list kinds = {0};
  for (size_t i = 0; i < result->findings.count; i++) {
    const struct finding *finding = &result->findings.items[i];
    list_add_new(&kinds, finding->kind);
    json_array_append_new(results, result_of(finding->blamed, finding->kind, message_of(finding)));
  }
  for (size_t i = 0; i < kinds.count; i++)
    json_array_append_new(rules, rule_of(kinds.items[i]));
  if (result->leak)
    json_array_append_new(results, result_of(result->totals.sites[0].source, LEAKED, result->leak));
  json_t *run = json_pack("{s:{s:{s:s,s:s,s:o}},s:[{s:b}],s:o,s:{s:s}}", "tool", "driver", "name",
                          TOOL_NAME, "version", ROOTBENCH_VERSION, "rules", rules, "invocations",
                          "executionSuccessful", result->is_complete, "results", results,
                          "properties", "coverage", coverage_text(result));
  json_t *log =
      json_pack("{s:s,s:s,s:[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                "version", "2.1.0", "runs", run);
  FILE *file = output_open(path);
  if (json_dumpf(log, file, JSON_INDENT(2)) != 0)
    die("cannot write %s", path);
  output_close(file, path);
  json_decref(log);
}

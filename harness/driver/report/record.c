/* What meta.json records: what was checked, what was run and where. */
#include "driver/report/sections.h"

#include "driver/base/text.h"
#include "driver/results/wording.h"

/* A row for each object of the array, and a column for each key. Frees the keys. */
static void write_objects(struct document *document, const char *caption, const json_t *array,
                          struct list keys) {
  struct table table = {.caption = caption, .columns = keys};
  for (size_t row = 0; row < json_array_size(array); row++)
    for (size_t i = 0; i < keys.count; i++) {
      const json_t *object = json_array_get(array, row);
      const json_t *value = json_object_get(object, keys.items[i]);
      if (json_is_number(value))
        table_number(&table, format("%g", json_number_value(value)), json_number_value(value));
      else
        table_word(&table, text_at(object, keys.items[i]));
    }
  document_table(document, &table);
}

void write_conformance(struct document *document, const struct run *run) {
  json_t *results = json_object_get(meta_to_json(&run->meta), "conformance"), *result,
         *others = json_array();
  json_t *passes = json_object();
  size_t index;
  json_array_foreach (results, index, result) {
    bool passed = same(text_at(result, "status"), "ok");
    const char *who =
        format("%s on OCaml %s", text_at(result, "strategy"), text_at(result, "ocaml"));
    json_object_set_new(passes, who,
                        json_integer(json_integer_value(json_object_get(passes, who)) + passed));
    if (!passed)
      json_array_append(others, result);
  }
  document_paragraph(document,
                     json_array_size(results)
                         ? "Outside strategies take the conformance suite before they are timed. "
                           "One that fails the scenario \"model\" loses roots, and is not timed."
                         : "This run checked only checksums. The conformance suite runs first for "
                           "outside strategies, and under make check for any.");
  struct list counts = {0};
  const char *who;
  json_object_foreach (passes, who, result)
    list_add_format(&counts, "%s passed %lld scenarios.", who, json_integer_value(result));
  document_list(document, &counts);
  write_objects(document, "Scenarios failed or skipped", others,
                LIST("strategy", "ocaml", "scenario", "group", "status", "detail"));
  json_decref(others);
  json_decref(passes);
}

static void write_major_scans(struct document *document, const struct run *run) {
  struct table table = {.caption = "How each strategy's roots were scanned in a major cycle",
                        .columns = LIST("strategy")};
  for (size_t i = 0; i < run->compilers.count; i++)
    list_add_format(&table.columns, "major_scan on OCaml %s", run->compilers.items[i]);
  for (size_t row = 0; row < run->strategies.count; row++) {
    size_t start = table.count;
    bool any = false;
    table_word(&table, run->strategies.items[row]);
    for (size_t i = 0; i < run->compilers.count; i++) {
      struct list scans = {0};
      for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
           c++) {
        const struct cell *cell = case_cell(c, run->strategies.items[row]);
        if (cell && cell->major_scan && same(c->ocaml, run->compilers.items[i]))
          list_add_new(&scans, cell->major_scan);
      }
      any |= scans.count > 0;
      table_word(&table, list_join(&scans, " or, by case, "));
    }
    if (!any)
      table.count = start;
  }
  document_table(document, &table);
}

void write_how_to_repeat(struct document *document, const struct run *run) {
  const char *commit = run->meta.commit;
  document_paragraph(
      document, format("This run began at %s, with seed %lld, and holds %zu samples. To repeat "
                       "it, in a checkout of rootbench%s:",
                       run->meta.created, run->meta.seed, run->sample_count,
                       *commit ? format(" at commit %s", commit) : ""));
  document_code(document, run->meta.command);
  write_objects(
      document, "Machines", json_object_get(meta_to_json(&run->meta), "hosts"),
      LIST("name", "cpu", "cores", "kernel", "governor", "clocksource", "load", "ocamlrunparam"));
  write_objects(document, "Builds", json_object_get(meta_to_json(&run->meta), "builds"),
                LIST("ocaml", "variant", "params", "cc", "cflags"));
  write_major_scans(document, run);
}

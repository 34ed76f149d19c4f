#include "driver/hosts/merge.h"

#include "driver/base/files.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/plan/plan.h"
#include "driver/report/commands.h"
#include "driver/run/ledger.h"
#include "driver/run/store.h"

#include <stdlib.h>
#include <string.h>

void merge_records(json_t *into, const json_t *from) {
  /* A verdict's status is part of its key, so that a failure on any host is kept. */
  static const struct {
    const char *member, *keys;
  } records[] = {{"hosts", "name cpu cores kernel"},
                 {"builds", "ocaml variant params cc cflags"},
                 {"conformance", "ocaml strategy scenario status"}};
  for (size_t i = 0; i < COUNT_OF(records); i++) {
    json_t *known = json_object_get(into, records[i].member), *record;
    size_t j;
    json_array_foreach (json_object_get(from, records[i].member), j, record)
      if (!find_alike(known, record, records[i].keys))
        json_array_append(known, record);
  }
}

static json_t *cases_of(const json_t *meta) {
  return json_object_get(json_object_get(meta, "plan"), "cases");
}

static void require_agreement(const json_t *a, const json_t *b, const char *key, const char *run) {
  const json_t *ours = json_object_get(a, key), *theirs = json_object_get(b, key);
  if (ours != theirs && !json_equal(ours, theirs))
    die("cannot merge %s: its %s is %s, and that of the first run is %s", run, key,
        json_dumps(theirs, JSON_ENCODE_ANY), json_dumps(ours, JSON_ENCODE_ANY));
}

/* `origins` maps each case so far to the run that has it. */
static void add_run(json_t *merged, const char *directory, json_t *origins) {
  json_t *meta = stored_meta(directory), *a_case;
  if (!same(text_at(meta, "commit"), "unknown") && !same(text_at(merged, "commit"), "unknown"))
    require_agreement(merged, meta, "commit", directory);
  require_agreement(merged, meta, "seed", directory);
  require_agreement(json_object_get(merged, "plan"), json_object_get(meta, "plan"), "metric",
                    directory);
  if (!same(text_at(merged, "profile"), text_at(meta, "profile")))
    json_object_set_new(merged, "profile", json_string(""));
  size_t i;
  json_array_foreach (cases_of(meta), i, a_case) {
    char *identity = case_identity(a_case);
    if (json_object_get(origins, identity))
      die("%s is in both %s and %s. A case comes from one run; `rootbench compare` sets two runs "
          "side by side",
          identity, text_at(origins, identity), directory);
    json_object_set_new(origins, identity, json_string_nocheck(directory));
    json_array_append(cases_of(merged), a_case);
    free(identity);
  }
  merge_records(merged, meta);
  json_decref(meta);
}

/* Jobs repeat as the command that they are part of; other runs, as their own commands. */
static char *repeating_command(const struct list *directories) {
  struct list commands = {0};
  for (size_t i = 0; i < directories->count; i++) {
    json_t *meta = stored_meta(directories->items[i]), *options = json_object_get(meta, "request");
    struct request whole = {0};
    request_restore(&whole, options);
    bool is_job = whole.job != NULL;
    whole.job = NULL;
    list_add_new(&commands, is_job ? request_command(&whole) : text_at(meta, "command"));
    json_decref(meta);
  }
  return list_join(&commands, "; ");
}

static json_t *merged_meta(const char *name, const struct list *directories) {
  json_t *merged = stored_meta(directories->items[0]), *origins = json_object();
  if (!cases_of(merged))
    die("%s has no plan", directories->items[0]);
  json_array_clear(cases_of(merged));
  for (size_t i = 0; i < directories->count; i++)
    add_run(merged, directories->items[i], origins);
  size_t count = json_object_size(origins), jobs = number_at(merged, "jobs");
  if (count < jobs)
    warning("these runs have %zu of their plan's %zu jobs", count, jobs);
  json_decref(origins);
  json_object_set_new(merged, "run", json_string(name));
  json_object_set_new(merged, "command", json_string(repeating_command(directories)));
  json_object_del(merged, "request");
  json_object_del(merged, "executables");
  return merged;
}

static void copy_sample(const json_t *sample, void *store) { store_append(store, sample); }

int merge_command(int argc, char **argv) {
  struct list directories = {0};
  struct request request = request_parse_merge(argc, argv, &directories);
  report_check_formats(request.formats);
  struct store store = store_locate(&request, "merged");
  for (size_t i = 0; i < directories.count; i++)
    if (!strchr(directories.items[i], '/'))
      directories.items[i] = format("%s/%s", store.results, directories.items[i]);
  store.meta = merged_meta(store.name, &directories);
  /* Everything is read once before anything is written. */
  struct ledger ledger = ledger_open(cases_of(store.meta));
  for (size_t i = 0; i < directories.count; i++)
    stored_samples(directories.items[i], ledger_enter, &ledger);
  size_t owed = ledger_owed(&ledger, &(double){0});
  if (owed > 0)
    warning("%zu samples are missing: resume the unfinished runs and merge again", owed);

  store.advice = format("remove %s and merge again", store.directory);
  store_create(&store);
  for (size_t i = 0; i < directories.count; i++)
    stored_samples(directories.items[i], copy_sample, &store);
  return store_conclude(&store, &request, ledger.failures);
}

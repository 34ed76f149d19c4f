#include "driver/run/resume.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/plan/plan.h"

#include <sys/param.h>

void resume_open(struct store *store, struct request *request) {
  store_reopen(store);
  const json_t *options = json_object_get(store->meta, "request");
  if (!options)
    die("%s cannot be resumed: it does not record its options, as a merged run does not",
        store->directory);
  if (request->hosts && !json_object_get(options, "hosts"))
    die("%s was begun on one machine, and its ratios must not cross machines", store->directory);
  request_restore(request, options);
}

static _Noreturn void refuse(const struct store *store, const char *what, const char *detail) {
  die("cannot resume %s: %s changed (%s). Undo that, or start a new run", store->directory, what,
      detail);
}

/* A key at which two objects differ, or NULL. */
static const char *differing_key(const json_t *a, const json_t *b) {
  const char *key;
  json_t *value;
  json_object_foreach ((json_t *)a, key, value)
    if (!json_equal(value, json_object_get(b, key)))
      return key;
  json_object_foreach ((json_t *)b, key, value)
    if (!json_object_get(a, key))
      return key;
  return NULL;
}

void require_same_plan(const struct store *store, const json_t *plan) {
  const json_t *stored = json_object_get(store->meta, "plan");
  const json_t *before = json_object_get(stored, "cases"), *now = json_object_get(plan, "cases");
  for (size_t i = 0; i < MIN(json_array_size(before), json_array_size(now)); i++) {
    const char *key = differing_key(json_array_get(before, i), json_array_get(now, i));
    if (key)
      refuse(store, "the plan",
             format("'%s' of %s", key, case_identity(json_array_get(before, i))));
  }
  if (differing_key(stored, plan))
    refuse(store, "the plan", differing_key(stored, plan));
}

void require_same_executables(const struct store *store, const json_t *digests) {
  const char *program = differing_key(json_object_get(store->meta, "executables"), digests);
  if (program)
    refuse(store, "an executable", program);
}

void require_same_machine(const struct store *store, const json_t *host) {
  if (!find_alike(json_object_get(store->meta, "hosts"), host, "cpu cores"))
    refuse(store, "the machine", "its CPU or its number of cores");
}

#include "driver/run/programs.h"

#include "driver/base/digest.h"
#include "driver/base/files.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LARGEST_PROGRAM = 1 << 30 };

static char *key_of(const json_t *source, const char *variant, const char *program) {
  const char *params = text_at(source, "params");
  return format("%s %s %s%s%s", text_at(source, "ocaml"), variant, params, *params ? " " : "",
                program);
}

static json_t *digest_of(const char *path) {
  size_t size;
  char *bytes = read_file(path, LARGEST_PROGRAM, &size);
  json_t *hex = json_sprintf("%016" PRIx64, digest(DIGEST_START, bytes, size));
  free(bytes);
  return hex;
}

static json_int_t modified(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    die_errno("cannot find %s", path);
  return status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec;
}

static void build(struct programs *programs, const json_t *wanted, const char *externals) {
  const char *ocaml = text_at(wanted, "ocaml"), *variant = text_at(wanted, "variant");
  const char *params = text_at(wanted, "params"), *name;
  struct list names = {0};
  json_t *unused;
  json_object_foreach (json_object_get(wanted, "programs"), name, unused)
    list_add(&names, name);
  fprintf(stderr, "Building %zu programs: OCaml %s, %s%s%s\n", names.count, ocaml, variant,
          *params ? ", " : "", params);
  json_t *description = tree_build(ocaml, variant, params, externals, &names);
  json_array_append_new(programs->builds,
                        json_pack("{ss ss ss ss ss}", "ocaml", ocaml, "variant", variant, "params",
                                  params, "cc", text_at(description, "cc"), "cflags",
                                  text_at(description, "cflags")));
  for (size_t i = 0; i < names.count; i++) {
    char *key = key_of(wanted, variant, names.items[i]);
    char *path = format("%s/%s", text_at(description, "bin"), names.items[i]);
    json_object_set_new(programs->files, key,
                        json_pack("{ss sI}", "path", path, "modified", modified(path)));
    json_object_set_new(programs->digests, key, digest_of(path));
    free(key);
    free(path);
  }
  json_decref(description);
  list_free(&names);
}

struct programs programs_build(const struct plan *plan) {
  struct programs programs = {json_array(), json_object(), json_object()};
  json_t *wanted = plan_builds(plan->cases);
  for (size_t i = 0; i < json_array_size(wanted); i++)
    build(&programs, json_array_get(wanted, i), plan->externals);
  json_decref(wanted);
  return programs;
}

const char *program_path(const struct programs *programs, const json_t *a_case,
                         const char *strategy, bool probed) {
  char *program = format("%s/%s", text_at(a_case, "workload"),
                         same(strategy, CONTROL) ? text_at(a_case, "baseline") : strategy);
  char *key = key_of(a_case, text_at(a_case, probed ? "probe_variant" : "variant"), program);
  json_t *file = json_object_get(programs->files, key), *known = json_object_get(file, "modified");
  const char *path = text_at(file, "path");
  if (modified(path) != json_integer_value(known)) {
    json_t *now = digest_of(path);
    if (!json_equal(now, json_object_get(programs->digests, key)))
      die("%s was changed during the run; the samples so far are kept", path);
    json_decref(now);
    json_integer_set(known, modified(path));
  }
  free(program);
  free(key);
  return path;
}

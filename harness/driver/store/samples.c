#include "driver/store/store.h"

#include <zlib.h>

enum { MAX_LINE_MIB = 16 };

const char *const status_names[] = {"skipped", "ok", "skipped", "timeout", "failed"};

static const char *const clock_names[] = {"", "wall", "cpu"};

static double value_of(const json_t *json, const char *metric) {
  const json_t *metrics = json_object_get(json, "metrics");
  return json_number_value(json_object_get(json_object_get(metrics, metric), "value"));
}

static void read_timing(const json_t *json, struct sample *sample) {
  for (enum clock clock = WALL_CLOCK; clock <= CPU_CLOCK; clock++)
    if (same(text_at(json, "clock"), clock_names[clock]))
      sample->clock = clock;
  if (same(text_at(json, "method"), method_names[METHOD_INTERLEAVED]))
    sample->method = METHOD_INTERLEAVED;
  sample->layout = (int)json_integer_value(json_object_get(json, "layout"));
  sample->why_alone = text_at(json, "why_alone");
  sample->time = value_of(json, "time");
}

static void set_text(json_t *json, const char *key, const char *text) {
  if (text && *text)
    json_object_set_new(json, key, json_string(as_utf8(text)));
}

json_t *sample_to_json(const struct sample *sample) {
  const struct run_case *c = sample->of;
  json_t *json =
      json_pack("{ss ss ss ss ss si ss}", "ocaml", c->ocaml, "workload", c->workload, "case",
                c->label, "strategy", c->strategies.items[sample->strategy], "pass",
                pass_names[sample->pass], "round", sample->round, "host", sample->host);
  if (sample->pass == PASS_TIME)
    json_object_update_new(json, json_pack("{ss si}", "method", method_names[sample->method],
                                           "layout", sample->layout));
  set_text(json, "clock", clock_names[sample->clock]);
  set_text(json, "why_alone", sample->why_alone);
  set_text(json, "status", status_names[sample->status]);
  set_text(json, "cause", sample->cause);
  set_text(json, "checksum", sample->checksum);
  if (sample->more_than > 0)
    json_object_set_new(json, "more_than", json_real(sample->more_than));
  json_object_update_missing(json, sample->json);
  return json;
}

/* PASS_COUNT if there is none. */
static enum pass pass_named(const char *name) {
  enum pass pass = 0;
  while (pass < PASS_COUNT && !same(name, pass_names[pass]))
    pass++;
  return pass;
}

/* STATUS_NOT_RUN, which no sample has, if there is none. */
static enum status status_named(const char *name) {
  for (enum status status = STATUS_OK; status <= STATUS_FAILED; status++)
    if (same(name, status_names[status]))
      return status;
  return STATUS_NOT_RUN;
}

const char *sample_parse(const struct plan *plan, json_t *json, struct sample *sample) {
  const char *ocaml, *workload, *label, *strategy, *pass, *status;
  json_int_t round;
  json_error_t error;
  *sample = (struct sample){.host = "", .cause = "", .json = json};
  if (json_unpack_ex(json, &error, 0, "{ss ss ss ss ss ss sI s?s s?s s?F}", "ocaml", &ocaml,
                     "workload", &workload, "case", &label, "strategy", &strategy, "pass", &pass,
                     "status", &status, "round", &round, "host", &sample->host, "cause",
                     &sample->cause, "more_than", &sample->more_than))
    return copy(error.text);
  sample->checksum = text_at(json, "checksum");
  read_timing(json, sample);
  sample->of = plan_case(plan, ocaml, workload, label);
  if (!sample->of || !list_has(&sample->of->strategies, strategy))
    return format("the plan has no '%s' in case '%s' of %s on OCaml %s", strategy, label, workload,
                  ocaml);
  sample->strategy = list_index(&sample->of->strategies, strategy);
  sample->pass = pass_named(pass);
  if (sample->pass == PASS_COUNT)
    return format("unknown pass '%s'; a pass is time, instructions, probe or breakdown", pass);
  sample->status = status_named(status);
  if (sample->status == STATUS_NOT_RUN)
    return format("unknown status '%s'; a status is ok, failed, timeout or skipped", status);
  if (round < 0 || round >= MAX_ROUNDS)
    return format("round %lld is out of range", round);
  sample->round = (int)round;
  return NULL;
}

bool samples_are_compressed(const char *directory) {
  return !folder_has(directory, "samples.jsonl") && folder_has(directory, "samples.jsonl.gz");
}

void samples_each(const char *directory, const struct plan *plan, sample_visitor *visit,
                  void *context) {
  static char line[MAX_LINE_MIB << 20];
  const char *path =
      format("%s/samples.jsonl%s", directory, samples_are_compressed(directory) ? ".gz" : "");
  gzFile file = gzopen(path, "re"); /* it reads plain text too */
  if (!file && errno == ENOENT)
    return;
  if (!file)
    die_errno("cannot read %s", path);
  /* A last line without its newline is a torn write. */
  for (size_t number = 1; gzgets(file, line, sizeof line) && !gzeof(file); number++) {
    if (!strchr(line, '\n'))
      die("%s:%zu: the line is not text, or is over %d MiB", path, number, MAX_LINE_MIB);
    json_error_t error;
    json_t *json = json_loads(line, 0, &error);
    struct sample sample;
    const char *problem = json ? sample_parse(plan, json, &sample) : error.text;
    if (!problem)
      problem = visit(context, &sample);
    if (problem)
      die("%s:%zu: %s", path, number, problem);
    json_decref(json);
  }
  int error;
  const char *path_and_reason = gzerror(file, &error);
  if (error != Z_OK)
    die("cannot read %s", path_and_reason);
  gzclose(file);
}

/* The lines of samples.jsonl. samples.c knows what they mean. */
#include "driver/results/samples.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"
#include "driver/results/line_parser.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_LINE_MIB = 16, BATCH_BYTES = 256 << 10, BATCH_LINES = 1024 };

static void visit_lines(const char *path, sample_visitor *visit, void *context) {
  gzFile file = gzopen(path, "re"); /* it reads plain text too */
  if (!file && errno == ENOENT)
    return;
  if (!file)
    die_errno("cannot read %s", path);
  enum { ROOM = MAX_LINE_MIB << 20 };
  char *line = xmalloc(ROOM);
  /* A last line without its newline is a torn write. */
  for (size_t number = 1; gzgets(file, line, ROOM) && !gzeof(file); number++) {
    size_t length = strlen(line);
    if (length == 0 || line[length - 1] != '\n')
      die("%s:%zu: the line is not text, or is over %d MiB", path, number, MAX_LINE_MIB);
    char *problem = visit(context, line, length);
    if (problem)
      die("%s:%zu: %s", path, number, problem);
  }
  int error;
  const char *path_and_reason = gzerror(file, &error);
  if (error != Z_OK)
    die("cannot read %s", path_and_reason);
  gzclose(file);
  free(line);
}

bool samples_are_compressed(const char *directory) {
  return !folder_has(directory, "samples.jsonl") && folder_has(directory, "samples.jsonl.gz");
}

static char *samples_path(const char *directory) {
  return format("%s/samples.jsonl%s", directory, samples_are_compressed(directory) ? ".gz" : "");
}

void samples_each_line(const char *directory, sample_visitor *visit, void *context) {
  char *path = samples_path(directory);
  visit_lines(path, visit, context);
  free(path);
}

struct reading {
  struct run *run;
  const char *path, *workload;
  struct list batch;
  size_t numbers[BATCH_LINES]; /* of the batch's lines in the file */
  size_t lines_seen, batch_bytes;
};

static void add_batch(struct reading *reading) {
  struct parsed_line *parsed = parse_lines(&reading->batch);
  for (size_t i = 0; i < reading->batch.count; i++) {
    const char *problem =
        parsed[i].json ? samples_add(reading->run, parsed[i].json) : parsed[i].error.text;
    if (problem)
      die("%s:%zu: %s", reading->path, reading->numbers[i], problem);
  }
  list_free(&reading->batch);
  reading->batch_bytes = 0;
}

static char *collect(void *context, const char *line, size_t length) {
  struct reading *reading = context;
  reading->lines_seen++;
  if (reading->workload && !strstr(line, reading->workload))
    return NULL;
  reading->numbers[reading->batch.count] = reading->lines_seen;
  list_add(&reading->batch, line);
  reading->batch_bytes += length;
  if (reading->batch.count == BATCH_LINES || reading->batch_bytes >= BATCH_BYTES)
    add_batch(reading);
  return NULL;
}

void samples_read(struct run *run, const char *directory, const char *workload) {
  char *path = samples_path(directory);
  struct reading reading = {.run = run, .path = path, .workload = workload};
  visit_lines(path, collect, &reading);
  add_batch(&reading);
  free(path);
  samples_finish(run);
}

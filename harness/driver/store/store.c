#include "driver/store/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

enum { LONGEST_NAME = 100 };

/* A killed driver's lock lasts until its supervisor has ended the last program. */
enum { LOCK_TRIES = 40, LOCK_PAUSE_MICROSECONDS = 50000 };

#define NAME_CHARACTERS LETTERS DIGITS "_-."

static bool is_fit(const char *name) {
  return made_of(name, NAME_CHARACTERS) && !strchr("-.", *name) && strlen(name) <= LONGEST_NAME;
}

static const char *unused_name(const char *results, const char *stem) {
  char moment[32];
  time_t now = time(NULL);
  strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime(&now));
  const char *first = format("%.60s-%s", is_fit(stem) ? stem : "run", moment), *name = first;
  for (int number = 2; folder_has(results, name); number++)
    name = format("%s-%d", first, number);
  return name;
}

const char *resume_advice(const struct request *request, const char *name) {
  struct list words = LIST("make", "bench", format("RESUME=%s", name));
  const char *results = "RESULTS", *plots = "PLOTS";
  if (home_is_installed() || request->program.count > 0) {
    words = LIST("rootbench", "run", "--resume", name);
    results = "--results";
    plots = "--plots";
  }
  if (request->results)
    list_add_format(&words, "%s=%s", results, absolute_path(request->results));
  if (request->plots)
    list_add_format(&words, "%s=%s", plots, absolute_path(request->plots));
  return shell_line(&words);
}

static void require_unused(const struct store *store) {
  if (folder_has(store->directory, "meta.json"))
    die("%s already exists, and a run is never overwritten. Choose another name, or complete it: "
        "%s",
        store->directory, store->advice);
}

struct store store_locate(const struct request *request, const char *stem) {
  const char *results = request->results ? request->results : "results";
  if (request->resume && !request->run)
    die("name the run to resume: rootbench run --resume NAME, or make bench RESUME=NAME");
  const char *name = request->run ? request->run : unused_name(results, stem);
  if (!is_fit(name))
    die("'%.*s' cannot name a run: use up to %d letters, digits, '_', '-' and '.', and start with "
        "neither of the last two",
        LONGEST_NAME, name, LONGEST_NAME);
  struct store store = {
      .name = name,
      .results = results,
      .directory = format("%s/%s", results, name),
      .plots = format("%s/%s", request->plots ? request->plots : "plots", name),
      .advice = resume_advice(request, name),
      .stem = request->run ? NULL : stem,
  };
  if (!request->resume)
    require_unused(&store);
  else if (!folder_has(store.directory, "meta.json"))
    die("there is no run to resume in %s", store.directory);
  return store;
}

static void lock(struct store *store) {
  char *path = format("%s/samples.jsonl", store->directory);
  if (samples_are_compressed(store->directory))
    die("cannot add to %s.gz: gunzip it first", path);
  store->samples = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (store->samples < 0)
    die_errno("cannot write %s", path);
  for (int try = 1; flock(store->samples, LOCK_EX | LOCK_NB) != 0; try++) {
    if (errno != EWOULDBLOCK)
      die_errno("cannot lock %s", path);
    if (try == LOCK_TRIES)
      die("another rootbench is writing %s", store->directory);
    usleep(LOCK_PAUSE_MICROSECONDS);
  }
}

void store_create(struct store *store, const struct request *request) {
  /* Of two runs without a name that began in the same second, the later takes another. */
  make_directories(store->results);
  while (store->stem && mkdir(store->directory, 0777) != 0 && errno == EEXIST) {
    struct store free_place = store_locate(request, store->stem);
    free_place.meta = store->meta;
    free_place.plan = store->plan;
    *store = free_place;
  }
  store->meta.name = store->name;
  make_directories(store->directory);
  lock(store);
  require_unused(store);
  if (lseek(store->samples, 0, SEEK_END) != 0)
    die("%s already holds samples, and a run is never overwritten", store->directory);
  store_save_meta(store);
}

/* How many of the file's bytes are in whole lines. */
static off_t size_of_whole_lines(int file, off_t size) {
  for (; size > 0; size--) {
    char last;
    if (pread(file, &last, 1, size - 1) != 1 || last == '\n')
      break;
  }
  return size;
}

void store_reopen(struct store *store) {
  lock(store);
  meta_read(store->directory, &store->meta, &store->plan);
  off_t size = lseek(store->samples, 0, SEEK_END);
  off_t whole = size_of_whole_lines(store->samples, size);
  if (whole < size && ftruncate(store->samples, whole) != 0)
    die_errno("cannot drop the torn last line of %s/samples.jsonl", store->directory);
}

void store_save_meta(const struct store *store) {
  meta_write(store->directory, &store->meta, &store->plan);
}

void store_append(const struct store *store, const json_t *sample) {
  size_t mark = memory_mark(), flags = JSON_COMPACT | JSON_REAL_PRECISION(15);
  size_t length = json_dumpb(sample, NULL, 0, flags) + 1;
  char *line = allocate(length, 1);
  json_dumpb(sample, line, length, flags);
  line[length - 1] = '\n';
  off_t before = lseek(store->samples, 0, SEEK_END);
  for (size_t done = 0; done < length;) {
    ssize_t written = write(store->samples, line + done, length - done);
    if (written < 0) {
      const char *reason = strerror(errno);
      bool undone = ftruncate(store->samples, before) == 0;
      die("cannot write %s/samples.jsonl: %s. The %s are intact. To complete the run: %s",
          store->directory, reason, undone ? "finished samples" : "whole lines", store->advice);
    }
    done += written;
  }
  memory_release(mark);
}

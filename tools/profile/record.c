/* Makes a trace of the events that one process recorded. */
#include "profile/profile.h"

#include "trace/trace.h"

void recording_require_free(const char *path) {
  if (file_exists(path))
    die("--record: %s exists already; remove it, or choose another name", path);
  char *folder = absolute_path(path);
  strrchr(folder, '/')[1] = '\0';
  if (access(folder, W_OK) != 0)
    die_errno("--record: cannot write in %s", folder);
}

void recording_consider(const struct journal *journal, void *busiest_so_far) {
  struct busiest_process *busiest = busiest_so_far;
  struct busiest_process process = {.recording = journal->recording};
  for (enum time_use use = IN_GLOBAL_ROOT_CALL; use < TIME_USES; use++)
    process.root_nanoseconds += MAX(journal->spent[use], 0);
  process.nanoseconds = MAX(journal->spent[IN_PROGRAM], 0) + process.root_nanoseconds;
  if (process.recording.roots_made > busiest->recording.roots_made)
    *busiest = process;
}

static const char *obstacle(const struct journal_recording *recording,
                            const struct totals *totals) {
  if (recording->fault == RECORDING_THREADS)
    return "the program uses roots from several threads or domains, and a replay has one thread";
  if (recording->fault == RECORDING_NO_ROOM)
    return "there was no room for it among the temporary files";
  if (totals->remarks[REMARK_HIDDEN_HANDLES] || totals->remarks[REMARK_SHARED_HANDLES])
    return "it would lack the calls of boxroot.h that the profiler cannot see";
  if (recording->roots_made == 0)
    return "the program made no root";
  return NULL;
}

/* A piece at a time, since a trace may be larger than the memory. The header is known last. */
static void write_trace(const struct busiest_process *busiest, const char *events_path,
                        const char *path) {
  const struct journal_recording *recording = &busiest->recording;
  FILE *events = fopen(events_path, "re");
  if (!events)
    die_errno("cannot read what was recorded");
  FILE *output = output_open(path);
  struct trace_header header = {0};
  fwrite(&header, sizeof header, 1, output);

  uint64_t event_digest = DIGEST_START;
  char piece[BUFSIZ];
  for (size_t done = 0; done < recording->bytes; done += sizeof piece) {
    size_t size = MIN(sizeof piece, recording->bytes - done);
    if (fread(piece, 1, size, events) != size)
      die("cannot read all that was recorded");
    event_digest = digest(event_digest, piece, size);
    fwrite(piece, 1, size, output);
  }
  fclose(events);

  struct trace_profile profile = {busiest->nanoseconds, busiest->root_nanoseconds,
                                  recording->spacing};
  header = trace_header_for(event_digest, recording->bytes, profile);
  /* If this fails the stream has an error, which closing reports. */
  if (fseek(output, 0, SEEK_SET) == 0)
    fwrite(&header, sizeof header, 1, output);
  output_close(output, path);
}

void recording_save(const struct busiest_process *busiest, const struct tool_run *run,
                    const struct totals *totals, const char *path) {
  const struct journal_recording *recording = &busiest->recording;
  if (obstacle(recording, totals))
    die("no trace was saved: %s", obstacle(recording, totals));
  recording_require_free(path);
  write_trace(busiest, format("%s/%s", run->journals, recording->file), path);

  const char *whose = "the program's root traffic";
  if (totals->processes > 1)
    whose = format("the root traffic of one process of the %zu, the one that made most roots",
                   totals->processes);
  print_paragraph("", format("Saved %s. To try it on every strategy:", whose));
  struct list command = LIST("rootbench", "replay", path);
  printf("%s\n", shell_line(&command));
}

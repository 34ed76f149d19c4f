/* What is known of a process that crashed or hung. None of it is a cause. */
#include "check/check.h"

static bool has_hung(const struct tool_run *run, const struct journal *journal) {
  for (size_t i = 0; i < run->hung_count; i++)
    if (run->hung[i].pid == journal->pid)
      return true;
  return false;
}

static const char *text_of(const struct tool_run *run, const struct journal *journal,
                           const struct journal_place *written) {
  struct place place = place_read(run, journal, written);
  return place_text(&place);
}

static const char *thread_text(const struct tool_run *run, const struct journal *journal,
                               const struct journal_thread *thread) {
  struct journal_place stub = {.calls = {journal_address(journal, thread->stub)}};
  const char *text = format(thread->is_running ? "A thread was in the stub %s."
                                               : "No stub was running. The last to run was %s.",
                            text_of(run, journal, &stub));
  if (!thread->last_point.calls[0])
    return text;
  return format("%s The last collection point that was checked there is %s.", text,
                text_of(run, journal, &thread->last_point));
}

/* One that ends by _exit or exec leaves the same journal as one that was killed. */
static const char *ending_of(const struct tool_run *run, const struct journal *journal) {
  if (has_hung(run, journal))
    return "hung";
  if (journal->crash.calls[0])
    return format("had a segmentation fault in %s", text_of(run, journal, &journal->crash));
  return run->failure && !run->was_interrupted ? "ended without `exit`" : NULL;
}

struct list ending_lines(const struct tool_run *run, const struct journal *journal) {
  struct list lines = {0};
  if (journal->has_finished || journal->remarks[REMARK_STOPPED])
    return lines;
  const char *ending = ending_of(run, journal);
  if (!ending)
    return lines;
  const char *start = format("%s %s.", printable(journal->modules[0].name), ending);
  const struct journal_thread *first = journal->threads;
  for (const struct journal_thread *thread = first; thread < first + JOURNAL_THREADS; thread++)
    if (thread->is_running)
      list_add_format(&lines, "%s %s", start, thread_text(run, journal, thread));
  if (lines.count == 0 && first->stub)
    list_add_format(&lines, "%s %s", start, thread_text(run, journal, first));
  return lines;
}

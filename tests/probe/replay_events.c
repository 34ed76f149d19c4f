/* replay_events END [TRACE]: gives the listeners a timeline from 0 to END ns, and prints their
 * figures. Each line of standard input is an event: time, domain, type, kind and amount. */
#include <stdlib.h>
#include <string.h>

#include "probe/instrument/measurements.h"
#include "probe/instrument/timeline.h"
#include "probe/outcome.h"

static uint64_t end;

static int index_of(const char *word, const char *const *words) {
  for (int i = 0; word && words[i]; i++)
    if (strcmp(word, words[i]) == 0)
      return i;
  outcome_refuse("unknown word '%s'", word ? word : "");
}

static struct event parse(char *line) {
  static const char *const types[] = {"begin",   "end",  "scanned", "probe", "added",
                                      "removed", "heap", "live",    NULL};
  static const char *const kinds[] = {"minor", "major", "cycle", "-", "explicit", NULL};
  struct event event = {.time = strtoull(line, &line, 10)};
  event.domain = strtoul(line, &line, 10);
  event.type = index_of(strtok_r(line, " \n", &line), types);
  int kind = index_of(strtok_r(line, " \n", &line), kinds);
  event.is_explicit = kind > COLLECTION_NONE;
  event.kind = event.is_explicit ? COLLECTION_NONE : kind;
  event.amount = strtoull(line, NULL, 10);
  return event;
}

void probe_finish(json_t *result) {
  size_t count;
  struct event *events = timeline_close(&count);
  timeline_replay(events, count, (struct interval){0, end});
  free(events);
  measurements_collect(result);
}

int main(int argc, char **argv) {
  if (argc < 2)
    outcome_refuse("usage: replay_events END [TRACE]");
  end = strtoull(argv[1], NULL, 10);
  listener_attach(&basic_statistics);
  listener_attach(&pause_histograms);
  listener_attach(&mutator_utilisation);
  if (argc > 2)
    listener_attach(chrome_trace(argv[2]));
  timeline_open();
  for (char line[128]; fgets(line, sizeof line, stdin);)
    timeline_record(parse(line));
  outcome_use_json();
  outcome_succeed(0, 0);
}

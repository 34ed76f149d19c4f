/* The listener that gives the minimum mutator utilisation: for each size of window, the least
 * share of any such window in which no domain was stopped. */
#include <math.h>
#include <stdlib.h>

#include "listener.h"
#include "measurements.h"

enum { SMALLEST_WINDOW = 10000, WINDOWS_PER_DECADE = 6, MAX_WINDOWS = 80 };

static uint64_t origin;
static int stopped_domains;
static struct interval *stops; /* disjoint and in order, counted from the origin */
static size_t stop_count;

static void start_up(uint64_t time) { origin = time; }

static void program_stops(int domain, uint64_t time) {
  if (stopped_domains++ == 0) {
    stops = room_for_one_more(stops, stop_count, sizeof *stops);
    stops[stop_count++].begin = time - origin;
  }
}

static void program_resumes(int domain, struct interval pause, struct work work) {
  if (--stopped_domains == 0)
    stops[stop_count - 1].end = pause.end - origin;
}

/* Some worst window begins with a stop. One that overhangs the end of the run holds no more than
 * the last window that fits, so it needs no special case. */
static uint64_t most_stopped_time(uint64_t window) {
  uint64_t most = 0, held = 0; /* held: the length of stops[first..next) */
  for (size_t first = 0, next = 0; first < stop_count; first++) {
    uint64_t end = stops[first].begin + window;
    for (; next < stop_count && stops[next].begin < end; next++)
      held += stops[next].end - stops[next].begin;
    uint64_t overhang = stops[next - 1].end > end ? stops[next - 1].end - end : 0;
    if (held - overhang > most)
      most = held - overhang;
    held -= stops[first].end - stops[first].begin;
  }
  return most;
}

static void shut_down(uint64_t time) {
  struct point points[MAX_WINDOWS];
  size_t count = 0;
  for (double window = 0, elapsed = (double)(time - origin);
       window < elapsed && count < MAX_WINDOWS; count++) {
    window = fmin(elapsed, round(SMALLEST_WINDOW * pow(10, (double)count / WINDOWS_PER_DECADE)));
    double stopped = (double)most_stopped_time((uint64_t)window);
    points[count] = (struct point){window / 1e9, 1 - stopped / window};
  }
  probe_series((struct series){"mmu", "window", "s", "ratio"}, points, count);
  free(stops);
}

const struct listener mutator_utilisation = {
    .start_up = start_up,
    .program_stops = program_stops,
    .program_resumes = program_resumes,
    .shut_down = shut_down,
};

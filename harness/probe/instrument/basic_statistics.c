/* The listener that counts collections, splits the time into running and stopped, and follows the
 * size of the heap. The program counts as stopped while any domain is. */
#include "listener.h"
#include "probe/probe.h"

struct level {
  bool known;
  uint64_t last, peak;
};

static uint64_t minor_collections, major_cycles, running_time, stopped_time, accounted_until;
static int stopped_domains, domains, peak_domains;
static struct level heap, live;

static void account(uint64_t time) {
  *(stopped_domains ? &stopped_time : &running_time) += time - accounted_until;
  accounted_until = time;
}

static void start_up(uint64_t time) { accounted_until = time; }

static void program_stops(int domain, uint64_t time) {
  account(time);
  stopped_domains++;
}

static void program_resumes(int domain, struct interval pause, struct work work) {
  account(pause.end);
  stopped_domains--;
}

/* The main domain takes part in every collection. */
static void collection_begins(int domain, uint64_t time, enum collection kind) {
  minor_collections += domain == 0 && kind == COLLECTION_MINOR;
  major_cycles += domain == 0 && kind == COLLECTION_MAJOR_CYCLE;
}

static void domain_added(int domain, uint64_t time) {
  if (++domains > peak_domains)
    peak_domains = domains;
}

static void domain_removed(int domain, uint64_t time) { domains--; }

static void set_level(struct level *level, uint64_t words) {
  *level = (struct level){true, words, words > level->peak ? words : level->peak};
}

static void heap_resized(uint64_t time, uint64_t words) { set_level(&heap, words); }
static void live_data_measured(uint64_t time, uint64_t words) { set_level(&live, words); }

static void report_level(struct level level, const char *last_name, const char *peak_name) {
  if (level.known) {
    probe_metric(last_name, "words", (double)level.last);
    probe_metric(peak_name, "words", (double)level.peak);
  }
}

static void shut_down(uint64_t time) {
  account(time);
  probe_metric("running_time", "ns", (double)running_time);
  probe_metric("stopped_time", "ns", (double)stopped_time);
  probe_metric("observed_minor_collections", "count", (double)minor_collections);
  probe_metric("observed_major_collections", "count", (double)major_cycles);
  probe_metric("peak_domains", "count", peak_domains);
  report_level(heap, "heap_words", "peak_heap_words");
  report_level(live, "live_words", "peak_live_words");
}

const struct listener basic_statistics = {
    .start_up = start_up,
    .program_stops = program_stops,
    .collection_begins = collection_begins,
    .program_resumes = program_resumes,
    .domain_added = domain_added,
    .domain_removed = domain_removed,
    .heap_resized = heap_resized,
    .live_data_measured = live_data_measured,
    .shut_down = shut_down,
};

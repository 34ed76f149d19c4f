#include "timeline.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "measurements.h"
#include "probe/clock.h"
#include "probe/outcome.h"

enum { BUFFERED_EVENTS = 2048, CHUNK_EVENTS = 1 << 18, MAX_EVENTS = 200000000 };
static const size_t CHUNK_BYTES = CHUNK_EVENTS * sizeof(struct event);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards all below */
static struct event buffer[BUFFERED_EVENTS];
static size_t buffered, written;
static bool recording;

/* Shared memory keeps its contents when the process lets go of the pages. */
static struct event *chunks[MAX_EVENTS / CHUNK_EVENTS + 1];

static void write_buffer(void) {
  if (written + buffered > MAX_EVENTS)
    outcome_fail("the probe keeps at most %d GC events: make the run shorter", MAX_EVENTS);
  for (size_t done = 0; done < buffered;) {
    struct event **chunk = &chunks[written / CHUNK_EVENTS];
    size_t used = written % CHUNK_EVENTS, count = MIN(buffered - done, CHUNK_EVENTS - used);
    if (used == 0)
      *chunk = mmap(NULL, CHUNK_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (*chunk == MAP_FAILED)
      outcome_fail("cannot keep the GC's events: %s", strerror(errno));
    memcpy(*chunk + used, buffer + done, count * sizeof *buffer);
    madvise(*chunk, CHUNK_BYTES, MADV_DONTNEED);
    done += count;
    written += count;
  }
  buffered = 0;
}

void timeline_open(void) {
  recording = true;
  memset(buffer, 0, sizeof buffer); /* takes the page faults now */
}

void timeline_record(struct event event) {
  pthread_mutex_lock(&lock);
  if (recording) {
    if (buffered == BUFFERED_EVENTS)
      write_buffer();
    event.order = (uint32_t)(written + buffered);
    buffer[buffered++] = event;
  }
  pthread_mutex_unlock(&lock);
}

void timeline_leave_out_since(uint64_t begin, int domain) {
  uint64_t now = clock_now();
  timeline_record(
      (struct event){.time = now, .amount = now - begin, .type = LEFT_OUT, .domain = domain});
}

bool timeline_make_room(void) {
  pthread_mutex_lock(&lock);
  bool crowded = buffered > BUFFERED_EVENTS / 2;
  if (crowded)
    write_buffer();
  pthread_mutex_unlock(&lock);
  return crowded;
}

void timeline_abandon(void) {
  pthread_mutex_init(&lock, NULL);
  recording = false;
  buffered = 0;
}

struct event *timeline_close(size_t *count) {
  pthread_mutex_lock(&lock);
  write_buffer();
  struct event *events = resize(NULL, written + 1, sizeof *events);
  for (size_t done = 0; done < written; done += CHUNK_EVENTS) {
    struct event *chunk = chunks[done / CHUNK_EVENTS];
    memcpy(events + done, chunk, MIN(written - done, (size_t)CHUNK_EVENTS) * sizeof *events);
    munmap(chunk, CHUNK_BYTES);
  }
  recording = false;
  *count = written;
  pthread_mutex_unlock(&lock);
  return events;
}

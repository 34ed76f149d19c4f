#include "timeline.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>

#include "measurements.h"
#include "probe/clock.h"
#include "probe/outcome.h"

enum { BUFFERED_EVENTS = 2048, MAX_EVENTS = 200000000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the four below */
static struct event buffer[BUFFERED_EVENTS];
static size_t buffered, written;
static FILE *file; /* NULL when not recording */

static void check_file(bool succeeded) {
  if (!succeeded)
    outcome_fail("cannot keep the GC's events in a temporary file: %s", strerror(errno));
}

static void write_buffer(void) {
  if (written + buffered > MAX_EVENTS)
    outcome_fail("the probe keeps at most %d GC events: make the run shorter", MAX_EVENTS);
  check_file(fwrite(buffer, sizeof *buffer, buffered, file) == buffered);
  written += buffered;
  buffered = 0;
}

void timeline_open(void) {
  file = tmpfile();
  check_file(file != NULL);
  memset(buffer, 0, sizeof buffer); /* takes the page faults now */
}

void timeline_record(struct event event) {
  pthread_mutex_lock(&lock);
  if (file) {
    if (buffered == BUFFERED_EVENTS)
      write_buffer();
    event.order = (uint32_t)(written + buffered);
    buffer[buffered++] = event;
  }
  pthread_mutex_unlock(&lock);
}

void timeline_record_since(uint64_t begin, enum event_type type, enum collection kind, int domain) {
  uint64_t now = clock_now();
  timeline_record((struct event){
      .time = now, .amount = now - begin, .type = type, .kind = kind, .domain = domain});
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
  if (file)
    __fpurge(file);
  file = NULL;
  buffered = 0;
}

struct event *timeline_close(size_t *count) {
  pthread_mutex_lock(&lock);
  write_buffer();
  struct event *events = resize(NULL, written + 1, sizeof *events);
  check_file(fseek(file, 0, SEEK_SET) == 0 &&
             fread(events, sizeof *events, written, file) == written);
  fclose(file);
  file = NULL;
  *count = written;
  pthread_mutex_unlock(&lock);
  return events;
}

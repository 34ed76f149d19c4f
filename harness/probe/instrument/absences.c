#include "absences.h"

#include <stdatomic.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "probe/clock.h"
#include "timeline.h"

/* Asking the kernel takes two system calls, so it is done at most once in a period (ns). A longer
 * absence is always noticed at the next look. Less than the least is the noise of two clocks. */
enum { PERIOD = 100000, LEAST_ABSENCE = 10000 };

struct usage {
  uint64_t time, computed;
  long waits;
};

static _Thread_local struct usage asked;
static _Thread_local uint64_t last_look, left_out;
static _Thread_local int depth; /* of the GC's work */
static _Atomic uint64_t total;

static struct usage ask_kernel(void) {
  struct rusage usage;
  getrusage(RUSAGE_THREAD, &usage);
  uint64_t computed = clock_read(CLOCK_THREAD_CPUTIME_ID);
  return (struct usage){.time = clock_now(), .computed = computed, .waits = usage.ru_nvcsw};
}

struct look {
  uint64_t time;    /* at its end */
  uint64_t absence; /* since the last look */
  uint64_t cost;    /* of this one */
};

static struct look look(void) {
  uint64_t now = clock_now();
  struct look look = {.time = now};
  if (now - asked.time >= PERIOD) {
    struct usage before = asked;
    asked = ask_kernel();
    look.time = asked.time;
    look.cost = asked.time - now;
    int64_t idle = (int64_t)(now - before.time) - (int64_t)(asked.computed - before.computed);
    if (before.time > 0 && asked.waits == before.waits && idle >= LEAST_ABSENCE)
      look.absence = MIN((uint64_t)idle, now - last_look);
    total += look.absence;
    if (look.cost >= LEAST_ABSENCE) /* a system call is where the kernel likes to switch */
      total += look.cost;
  }
  last_look = look.time;
  left_out += look.absence + look.cost;
  return look;
}

uint64_t present_now(void) {
  uint64_t time = look().time;
  return time - left_out;
}

static uint64_t look_in_pause(int domain) {
  struct look seen = look();
  /* Before the outermost work began, it was the program that was absent. */
  uint64_t amount = depth > 0 ? seen.cost + seen.absence : seen.cost;
  if (amount > 0)
    timeline_record(
        (struct event){.time = seen.time, .amount = amount, .type = LEFT_OUT, .domain = domain});
  return seen.time - left_out;
}

uint64_t gc_work_begins(int domain) {
  uint64_t now = look_in_pause(domain);
  depth++;
  return now;
}

uint64_t gc_work_ends(int domain) {
  uint64_t now = look_in_pause(domain);
  depth--;
  return now;
}

void scan_ends(uint64_t began, int domain, bool is_minor) {
  uint64_t duration = gc_work_ends(domain) - began;
  timeline_record((struct event){.time = last_look,
                                 .amount = duration,
                                 .type = ROOTS_SCANNED,
                                 .kind = is_minor ? COLLECTION_MINOR : COLLECTION_MAJOR_WORK,
                                 .domain = domain});
}

uint64_t absences_total(void) {
  look();
  return total;
}

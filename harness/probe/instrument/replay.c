/* From the log's nested phases to pauses, and from there to the listeners. */
#include <stdlib.h>
#include <sys/param.h>

#include "probe/outcome.h"
#include "timeline.h"

/* Phases this close (ns) are back to back: the runtime went from one to the next. */
enum { MAX_GAP_IN_PAUSE = 1000, MAX_LISTENERS = 8 };

static const struct listener *listeners[MAX_LISTENERS];
static int listener_count;

void listener_attach(const struct listener *listener) {
  if (listener_count == MAX_LISTENERS)
    outcome_fail("at most %d listeners can be attached", MAX_LISTENERS);
  listeners[listener_count++] = listener;
}

#define TELL(callback, ...)                                                                        \
  for (int each = 0; each < listener_count; each++)                                                \
    if (listeners[each]->callback)                                                                 \
  listeners[each]->callback(__VA_ARGS__)

static int chronologically(const void *left, const void *right) {
  const struct event *a = left, *b = right;
  if (a->time != b->time)
    return a->time < b->time ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

struct nesting {
  int depth;
  uint64_t discount;      /* what this pause has left out so far */
  struct event *opening;  /* of this pause */
  struct event *last_end; /* of the last outermost phase */
};

static bool continues_pause(const struct nesting *nesting, const struct event *begin) {
  const struct event *end = nesting->last_end;
  return end && !end->is_explicit && !begin->is_explicit &&
         begin->time - nesting->discount - end->time <= MAX_GAP_IN_PAUSE;
}

/* An absence may be noticed only after further events. They move too, so as to keep their order. */
static void leave_out(struct nesting *nesting, struct event *event) {
  uint64_t amount = MIN(event->amount, event->time - nesting->opening->time);
  nesting->discount += amount;
  event->time -= amount;
  for (struct event *earlier = event - 1; earlier > nesting->opening; earlier--)
    if (earlier->domain == event->domain) {
      if (earlier->time <= event->time)
        break;
      earlier->time = event->time;
    }
}

/* Marks the event if it begins or ends a pause. What a pause leaves out is moved to just
 * after it, by making the rest of the pause that much earlier. */
static void fold(struct nesting *nesting, struct event *event) {
  if (event->type == PHASE_BEGINS && nesting->depth++ == 0) {
    if (continues_pause(nesting, event)) {
      nesting->last_end->bounds_pause = false;
    } else {
      event->bounds_pause = true;
      nesting->opening = event;
      nesting->discount = 0;
    }
  }
  if (nesting->depth == 0)
    return;
  event->time -= nesting->discount;
  if (event->type == LEFT_OUT)
    leave_out(nesting, event);
  if (event->type == PHASE_ENDS && --nesting->depth == 0) {
    event->bounds_pause = true;
    nesting->last_end = event;
  }
}

struct pause {
  bool open, has_major_work;
  uint64_t begin;
  uint64_t minor_time, minor_begin; /* of its minor collections so far; of one under way, or 0 */
};

static void end_minor(struct pause *pause, uint64_t time) {
  if (pause->minor_begin > 0)
    pause->minor_time += time - pause->minor_begin;
  pause->minor_begin = 0;
}

/* Most pauses are a minor collection and a slice of the major one, back to back. */
static void resume(struct pause *pause, int domain, uint64_t time) {
  end_minor(pause, time);
  struct work work = {.minor = time - pause->begin};
  if (pause->has_major_work)
    work = (struct work){pause->minor_time, time - pause->begin - pause->minor_time};
  TELL(program_resumes, domain, (struct interval){pause->begin, time}, work);
  pause->open = false;
}

static void deliver(struct pause *pause, const struct event *event) {
  int domain = event->domain;
  uint64_t time = event->time;
  bool major = event->kind == COLLECTION_MAJOR_WORK || event->kind == COLLECTION_MAJOR_CYCLE;
  switch ((enum event_type)event->type) {
  case PHASE_BEGINS:
    if (event->bounds_pause) {
      *pause = (struct pause){.open = true, .begin = time};
      TELL(program_stops, domain, time);
    }
    pause->has_major_work |= major;
    if (event->kind == COLLECTION_MINOR)
      pause->minor_begin = time;
    if (event->kind != COLLECTION_NONE)
      TELL(collection_begins, domain, time, event->kind);
    break;
  case PHASE_ENDS:
    if (event->kind == COLLECTION_MINOR)
      end_minor(pause, time);
    if (event->bounds_pause)
      resume(pause, domain, time);
    break;
  case ROOTS_SCANNED:
    TELL(roots_scanned, domain, (struct interval){time - event->amount, time}, major);
    break;
  case DOMAIN_ADDED: TELL(domain_added, domain, time); break;
  case DOMAIN_REMOVED: TELL(domain_removed, domain, time); break;
  case HEAP_RESIZED: TELL(heap_resized, time, event->amount); break;
  case LIVE_DATA_MEASURED: TELL(live_data_measured, time, event->amount); break;
  case LEFT_OUT: break;
  }
}

void timeline_replay(struct event *events, size_t count, struct interval measured) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (events[i].domain >= MAX_DOMAINS)
      outcome_fail("the probe follows at most %d domains", MAX_DOMAINS);
    if (measured.begin <= events[i].time && events[i].time <= measured.end)
      events[kept++] = events[i];
  }

  struct nesting nestings[MAX_DOMAINS] = {0};
  qsort(events, kept, sizeof *events, chronologically);
  for (size_t i = 0; i < kept; i++) {
    events[i].order = (uint32_t)i;
    fold(&nestings[events[i].domain], &events[i]);
  }
  qsort(events, kept, sizeof *events, chronologically);

  struct pause pauses[MAX_DOMAINS] = {0};
  TELL(start_up, measured.begin);
  TELL(domain_added, 0, measured.begin);
  for (size_t i = 0; i < kept; i++)
    deliver(&pauses[events[i].domain], &events[i]);
  for (int domain = 0; domain < MAX_DOMAINS; domain++)
    if (pauses[domain].open)
      resume(&pauses[domain], domain, measured.end);
  TELL(shut_down, measured.end);
}

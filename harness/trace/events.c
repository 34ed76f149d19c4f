/* An event is one number, in groups of 7 bits with the lowest first. Its low 5 bits are a code, and
 * the rest is the step from the last root to this one: 0, -1, 1, -2... are written 0, 1, 2, 3... */
#include "trace/trace.h"

enum { CODE_BITS = 5, GROUP_BITS = 7, MORE = 1 << GROUP_BITS };
enum {
  FIRST_CREATE = 1,
  FIRST_MODIFY = FIRST_CREATE + TRACE_KINDS * TRACE_AGES,
  FIRST_OTHER = FIRST_MODIFY + TRACE_AGES,
  CODES = FIRST_OTHER + TRACE_ACTIONS - TRACE_REMOVE
};

static unsigned code_of(struct trace_event event) {
  if (event.action == TRACE_CREATE)
    return FIRST_CREATE + event.kind * TRACE_AGES + event.age;
  if (event.action == TRACE_MODIFY)
    return FIRST_MODIFY + event.age;
  return FIRST_OTHER + event.action - TRACE_REMOVE;
}

static struct trace_event event_of(unsigned code) {
  if (code < FIRST_MODIFY)
    return (struct trace_event){.action = TRACE_CREATE,
                                .kind = (code - FIRST_CREATE) / TRACE_AGES,
                                .age = (code - FIRST_CREATE) % TRACE_AGES};
  if (code < FIRST_OTHER)
    return (struct trace_event){.action = TRACE_MODIFY, .age = code - FIRST_MODIFY};
  return (struct trace_event){.action = TRACE_REMOVE + code - FIRST_OTHER};
}

size_t trace_encode(struct trace_event event, uint32_t *last_root,
                    unsigned char bytes[static TRACE_LONGEST_EVENT]) {
  uint64_t step = 0;
  if (event.action <= TRACE_REMOVE) {
    if (event.root >= *last_root)
      step = 2 * (uint64_t)(event.root - *last_root);
    else
      step = 2 * (uint64_t)(*last_root - event.root) - 1;
    *last_root = event.root;
  }
  uint64_t number = step << CODE_BITS | code_of(event);
  size_t size = 0;
  for (; number >= MORE; number /= MORE)
    bytes[size++] = MORE + number % MORE;
  bytes[size++] = number;
  return size;
}

bool trace_read(struct trace_reader *reader, struct trace_event *event) {
  uint64_t number = 0;
  size_t size = 0;
  do {
    if (reader->next + size == reader->end || size == TRACE_LONGEST_EVENT)
      return false;
    number |= (uint64_t)(reader->next[size] % MORE) << (GROUP_BITS * size);
  } while (reader->next[size++] >= MORE);

  unsigned code = number % (1 << CODE_BITS);
  uint32_t step = number >> CODE_BITS;
  if (code < FIRST_CREATE || code >= CODES)
    return false;
  if (step % 2 == 0)
    reader->last_root += step / 2;
  else
    reader->last_root -= step / 2 + 1;
  reader->next += size;
  *event = event_of(code);
  event->root = reader->last_root;
  return true;
}

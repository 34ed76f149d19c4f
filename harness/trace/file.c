#include "trace/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/base/digest.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the header is stored as it is");

#define MAGIC "rootbench trace\n"
#define FOREIGN "it is not a trace of `rootbench profile --record`"

struct trace_header trace_header_for(uint64_t event_digest, size_t event_bytes,
                                     struct trace_profile profile) {
  struct trace_header header = {
      .version = TRACE_VERSION, .profile = profile, .event_bytes = event_bytes};
  memcpy(header.magic, MAGIC, sizeof header.magic);
  header.digest = digest(event_digest, &header, offsetof(struct trace_header, digest));
  return header;
}

static const char *count_events(struct trace *trace, bool is_live[TRACE_MOST_ROOTS]) {
  struct trace_reader reader = trace->events;
  struct trace_event event;
  while (trace_read(&reader, &event)) {
    trace->counts[event.action]++;
    trace->old_values += event.age == TRACE_OLD;
    if (event.action > TRACE_REMOVE)
      continue;
    if (event.root >= TRACE_MOST_ROOTS)
      return "it has more than 100 million live roots, which is the limit";
    if (event.root > trace->root_numbers || is_live[event.root] == (event.action == TRACE_CREATE))
      return "it is damaged: a call does not fit the roots that are live";
    if (event.root == trace->root_numbers)
      trace->root_numbers++;
    is_live[event.root] = event.action != TRACE_REMOVE;
  }
  if (reader.next != reader.end)
    return "it is damaged: some of its bytes are no event";
  return NULL;
}

static const char *validate(struct trace *trace, const unsigned char *bytes, size_t size) {
  struct trace_header *header = &trace->header;
  memcpy(header, bytes, sizeof *header);
  if (memcmp(header->magic, MAGIC, sizeof header->magic) != 0)
    return FOREIGN;
  if (header->version > TRACE_VERSION)
    return "its format is newer than this release of rootbench";
  trace->events = (struct trace_reader){bytes + sizeof *header, bytes + size, 0};
  size_t event_bytes = size - sizeof *header;
  uint64_t event_digest = digest(DIGEST_START, trace->events.next, event_bytes);
  struct trace_header expected = trace_header_for(event_digest, event_bytes, header->profile);
  if (header->event_bytes > expected.event_bytes)
    return "it is damaged: its end is missing";
  if (memcmp(header, &expected, sizeof expected) != 0)
    return "it is damaged: its digest does not match";
  if (header->profile.spacing > TRACE_PAGE_BYTES)
    return "it is damaged: its roots lie more than a page apart";

  bool *is_live = calloc(TRACE_MOST_ROOTS, sizeof *is_live); /* few of its pages are touched */
  if (is_live == NULL)
    return strerror(errno);
  const char *fault = count_events(trace, is_live);
  free(is_live);
  return fault;
}

const char *trace_open(const char *path, struct trace *trace) {
  *trace = (struct trace){0};
  struct stat status;
  if (stat(path, &status) != 0)
    return strerror(errno);
  if (!S_ISREG(status.st_mode) || (size_t)status.st_size < sizeof trace->header)
    return FOREIGN;
  int file = open(path, O_RDONLY);
  if (file < 0)
    return strerror(errno);
  void *bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED)
    return strerror(errno);
  return validate(trace, bytes, status.st_size);
}

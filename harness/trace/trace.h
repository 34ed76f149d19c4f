/* A trace is a program's root traffic: its calls, and the collections between them. It has none of
 * the program's values or addresses. docs/reference.md has the format, which every later release
 * must read. The profiler writes events, the driver adds the header, and `replay` reads both. */
#ifndef TRACE_TRACE_H
#define TRACE_TRACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TRACE_VERSION = 1, TRACE_MOST_ROOTS = 100000000, TRACE_LONGEST_EVENT = 5 };

enum trace_kind { TRACE_PLAIN, TRACE_GENERATIONAL, TRACE_BOXED, TRACE_KINDS };
enum trace_age { TRACE_IMMEDIATE, TRACE_YOUNG, TRACE_OLD, TRACE_AGES };
enum trace_action {
  TRACE_CREATE,
  TRACE_MODIFY,
  TRACE_REMOVE,
  TRACE_MINOR_COLLECTION,
  TRACE_MAJOR_CYCLE,
  TRACE_COMPACTION,
  TRACE_ACTIONS
};

struct trace_event {
  enum trace_action action;
  enum trace_kind kind; /* of a root that is created */
  enum trace_age age;   /* of the value that a root is created or modified with */
  uint32_t root;        /* a new root has a number that is free, or else the next one */
};

/* An event's root is written as its distance from the one before, which `last_root` keeps. It
 * starts as 0. No byte of an event is 0. Gives the number of bytes. */
size_t trace_encode(struct trace_event, uint32_t *last_root,
                    unsigned char bytes[static TRACE_LONGEST_EVENT]);

struct trace_reader {
  const unsigned char *next, *end;
  uint32_t last_root;
};

/* False at the end, and before bytes that are no event. */
bool trace_read(struct trace_reader *, struct trace_event *);

/* What the profiler found of the recorded process. */
struct trace_profile {
  uint64_t processor_nanoseconds, root_nanoseconds; /* the second is part of the first */
  uint64_t spacing; /* the bytes of the pages that held its roots, for each root */
};

enum { TRACE_PAGE_BYTES = 4096 };

/* All of it is little-endian. The digest, which driver/base/digest.h defines, is of the events and
 * then of the header before it. */
struct trace_header {
  char magic[16];
  uint64_t version;
  struct trace_profile profile;
  uint64_t event_bytes, digest;
};

struct trace {
  struct trace_header header;
  struct trace_reader events;
  uint64_t counts[TRACE_ACTIONS], old_values;
  uint32_t root_numbers; /* each root's number is below it */
};

struct trace_header trace_header_for(uint64_t event_digest, size_t event_bytes,
                                     struct trace_profile);

/* Maps the file for good, and checks all of it. Gives NULL, or what is wrong. */
const char *trace_open(const char *path, struct trace *);

#endif

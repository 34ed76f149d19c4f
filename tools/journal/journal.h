/* What the profiler and the checker tell the driver. It is a file that the driver makes, of zeros,
 * and that every process of the program maps and keeps up to date. So the program may fork, close
 * its descriptors, clear its variables and end in any way. Pages that nobody writes take no room.
 *
 * An address is one of the executable's file, as nm and addr2line know it; 0 is none. That of a
 * call lies within the call. A count may pass its limit, and then the later entries are lost. */
#ifndef JOURNAL_JOURNAL_H
#define JOURNAL_JOURNAL_H

#include <stdbool.h>
#include <stdint.h>

enum {
  JOURNAL_SITES = 1 << 18,
  JOURNAL_FUNCTIONS = 1 << 18,
  JOURNAL_FINDINGS = 1 << 10,
  JOURNAL_CALLS = 1 << 18,
  JOURNAL_DEPTH = 4,
  JOURNAL_NAME = 48,
  JOURNAL_PATH = 1000,
};

/* The driver puts the path of the journals' folder in place of this text, in the tool's archive. */
#define JOURNALS_PLACEHOLDER "/no folder was set for rootbench's journals"

enum root_kind { PLAIN_ROOT, GENERATIONAL_ROOT, BOXED_ROOT };

/* The roots that one process made at one call. A lifetime is the number of minor collections that a
 * root saw. An entry with callers has only `made`: an estimate of those that were made for them. */
struct journal_site {
  uint64_t address, callers[JOURNAL_DEPTH];
  char function[JOURNAL_NAME]; /* for a call from a shared object */
  enum root_kind kind;
  bool assigned; /* some plain root of it changed after its first collection */
  uint64_t made, live, peak, lifetimes, longest_lifetime;
};

/* What a thread's processor time is charged to. */
enum time_use {
  IN_PROGRAM,
  IN_PROFILER,
  IN_GLOBAL_ROOT_CALL,
  IN_GLOBAL_ROOT_MINOR_SCAN,
  IN_GLOBAL_ROOT_MAJOR_SCAN,
  IN_HANDLE_CALL,
  IN_HANDLE_MINOR_SCAN,
  IN_HANDLE_MAJOR_SCAN,
  TIME_USES
};

/* A function that is the runtime's, or else one that the user wants passed over. */
struct journal_function {
  uint64_t start, end;
  bool is_runtime;
};

/* The program's calls that led somewhere, the innermost first, and the runtime's function that the
 * innermost called, if that matters. */
struct journal_place {
  uint64_t calls[JOURNAL_DEPTH];
  char callee[JOURNAL_NAME];
};

struct journal_finding {
  char kind[JOURNAL_NAME]; /* a section of tools/checker/texts.ini */
  struct journal_place here, there;
  _Atomic bool is_written;
};

/* What the driver must tell the user. */
enum journal_remark {
  REMARK_LOST_ENTRIES,
  REMARK_HIDDEN_HANDLES,
  REMARK_SHARED_HANDLES,
  REMARK_VENDORED,
  REMARK_REDIRECTED,
  REMARK_STOPPED,
  REMARK_STOPPED_IN_IGNORED,
  REMARK_IGNORED,
  REMARK_DOMAINS,
  REMARK_OWN_FREE,
  REMARK_DEBUG_RUNTIME,
  REMARKS
};

struct journal {
  /* The driver writes these two before the run, in the order of their addresses. */
  uint64_t function_count;
  struct journal_function functions[JOURNAL_FUNCTIONS];

  _Atomic int process_group;

  /* Sums over the processes. One has finished if it ran its destructors. */
  _Atomic uint64_t processes, finished, minor_collections, major_cycles;
  _Atomic bool remarks[REMARKS];
  _Atomic uint64_t site_count;
  struct journal_site sites[JOURNAL_SITES];

  /* The profiler's, in nanoseconds. The second is the part of IN_PROFILER that is an estimate. */
  _Atomic int64_t spent[TIME_USES], clock_cost;

  /* The checker's. `calls` is the set from which it counts each call site once. */
  _Atomic uint64_t finding_count, forced_collections, calls_reached, calls_collected;
  _Atomic bool sees_stubs;
  struct journal_place last_collection;
  struct journal_finding findings[JOURNAL_FINDINGS];
  _Atomic uint64_t calls[JOURNAL_CALLS];
};

#endif

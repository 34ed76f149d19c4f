/* What the profiler and the checker tell the driver. Each process, forked ones too, makes a file of
 * zeros, maps it and keeps it up to date. So it may close its descriptors, clear its variables and
 * end in any way. Pages that nobody writes take no room.
 *
 * An address has the number of its module, from 1 on, above one of that module's file, as nm and
 * addr2line know it; 0 is none. That of a call lies within the call. A count may pass its limit,
 * and then the later entries are lost. */
#ifndef JOURNAL_JOURNAL_H
#define JOURNAL_JOURNAL_H

#include <stdbool.h>
#include <stdint.h>

enum {
  JOURNAL_MODULES = 1 << 10,
  JOURNAL_SITES = 1 << 18,
  JOURNAL_FINDINGS = 1 << 10,
  JOURNAL_ENTERED = 1 << 16,
  JOURNAL_THREADS = 64,
  JOURNAL_DEPTH = 4,
  JOURNAL_NAME = 48,
  JOURNAL_PATH = 1000,
  JOURNAL_MODULE_SHIFT = 48,
};

/* The driver puts the path of the journals' folder in place of this text, in the tool's archive. */
#define JOURNALS_PLACEHOLDER "/no folder was set for rootbench's journals"

#define JOURNAL_ENDING ".journal"

/* The driver writes this file in that folder before the build. Each line is "KIND FUNCTION", two
 * patterns for fnmatch. */
#define SUPPRESSIONS_FILE "suppressions"

/* An empty file in that folder, by which the driver asks the profiler for traces. */
#define RECORDING_REQUEST_FILE "record"

/* The executable, which comes first, or a shared object. */
struct journal_module {
  uint64_t start, end, load_address; /* in memory */
  bool is_followed;                  /* false for a library that knows nothing of OCaml */
  char name[JOURNAL_NAME];
  char path[JOURNAL_PATH]; /* of one that the build made, a link that outlasts the build's own */
};

enum root_kind { PLAIN_ROOT, GENERATIONAL_ROOT, BOXED_ROOT };

/* The roots that were made at one call site. A lifetime is the number of minor collections that a
 * root saw. An entry with callers has only `made`: an estimate of those that were made for them. */
struct journal_site {
  uint64_t address, callers[JOURNAL_DEPTH];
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

/* The program's calls that led somewhere, the innermost first, and the runtime's function that the
 * innermost called, if that matters. */
struct journal_place {
  uint64_t calls[JOURNAL_DEPTH];
  char callee[JOURNAL_NAME];
};

struct journal_finding {
  char kind[JOURNAL_NAME]; /* a section of tools/checker/texts.ini */
  struct journal_place here, there, origin;
  _Atomic bool is_written;
};

/* What a thread was last doing. It writes this at every call, so each has its own cache lines. */
struct journal_thread {
  _Alignas(64) uint64_t stub; /* in memory; its last one of the program's */
  bool is_running;            /* that stub, and not OCaml code */
  struct journal_place last_point;
};

/* What the driver must tell the user. */
enum journal_remark {
  REMARK_LOST_ENTRIES,
  REMARK_HIDDEN_HANDLES,
  REMARK_SHARED_HANDLES,
  REMARK_VENDORED,
  REMARK_REDIRECTED,
  REMARK_STOPPED,
  REMARK_LOW_ADDRESSES,
  REMARK_OWN_ROOTS,
  REMARK_MAJORS_LEFT_OUT,
  REMARK_LEAKS_UNKNOWN,
  REMARK_OWN_FREE,
  REMARK_DEBUG_RUNTIME,
  REMARKS
};

/* The events of the process's trace, which are the first `bytes` of a file in the same folder. */
struct journal_recording {
  char file[JOURNAL_NAME];
  uint64_t bytes, spacing; /* the second is that of struct trace_profile */
  _Atomic uint64_t roots_made;
  enum recording_fault { RECORDING_IS_WHOLE, RECORDING_THREADS, RECORDING_NO_ROOM } fault;
};

struct journal {
  int pid;
  _Atomic bool has_finished; /* it ran its destructors */
  bool has_run_own_c;        /* a function that was compiled to call __fentry__ */
  _Atomic bool remarks[REMARKS];
  _Atomic uint64_t module_count, site_count, minor_collections, major_cycles;

  /* The profiler's, in nanoseconds. The second is the part of IN_PROFILER that is an estimate. */
  _Atomic int64_t spent[TIME_USES], clock_cost;
  struct journal_recording recording;

  /* The checker's. */
  _Atomic uint64_t finding_count, entered_count, forced_collections;
  struct journal_place crash; /* of a SIGSEGV that no rule explains */
  struct journal_thread threads[JOURNAL_THREADS];

  struct journal_module modules[JOURNAL_MODULES];
  struct journal_site sites[JOURNAL_SITES];
  struct journal_finding findings[JOURNAL_FINDINGS];
  uint64_t entered[JOURNAL_ENTERED]; /* a place in memory within each C function that ran */
};

/* For a place in memory; 0 if no module holds it. A later module may have replaced an earlier. */
static inline uint64_t journal_address(const struct journal *journal, uint64_t in_memory) {
  for (uint64_t number = journal->module_count; number > 0; number--) {
    const struct journal_module *module = &journal->modules[number - 1];
    if (module->start <= in_memory && in_memory < module->end)
      return number << JOURNAL_MODULE_SHIFT | (in_memory - module->load_address);
  }
  return 0;
}

/* The two parts of an address other than 0. */
static inline const struct journal_module *journal_module(const struct journal *journal,
                                                          uint64_t address) {
  return &journal->modules[(address >> JOURNAL_MODULE_SHIFT) - 1];
}

static inline uint64_t journal_offset(uint64_t address) {
  return address & ((UINT64_C(1) << JOURNAL_MODULE_SHIFT) - 1);
}

#endif

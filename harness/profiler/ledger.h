/* The live roots, and the figures of each call site. Any thread may call these: they take one lock,
 * under which no finaliser runs. */
#ifndef PROFILER_LEDGER_H
#define PROFILER_LEDGER_H

#include "runtime/runtime.h"

enum root_kind { PLAIN_ROOT, GENERATIONAL_ROOT, BOXED_ROOT };

/* A lifetime is the number of minor collections that a root saw. */
struct call_site {
  uintptr_t return_address;
  enum root_kind kind;
  uint64_t made, live, peak, lifetimes, longest_lifetime;
  bool assigned; /* some plain root of it changed after its first collection */
};

struct accounts {
  struct call_site *sites;
  size_t site_count;
  uint64_t minor_collections, major_cycles;
};

/* An address may be reused as soon as its root ends, so note the end before it happens. The end of
 * an unknown root is ignored. */
void profiler_root_made(enum root_kind, void *root, void *return_address);
void profiler_root_ends(enum root_kind, void *root);

/* For the same reason a boxroot that may move is taken out, and put back at its new address. */
struct moving_root {
  bool known;
  uint32_t site;
  uint64_t born;
};
struct moving_root profiler_take_out(void *root);
void profiler_put_back(struct moving_root, void *root);

/* Around the runtime's scans of its global roots. */
void profiler_after_minor_scan(void);
void profiler_before_major_scan(const struct rbx_scan *);

/* Ends every lifetime. Nothing is noted from then on. */
struct accounts profiler_close_ledger(void);

#endif

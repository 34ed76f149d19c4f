/* The live roots, and the figures of each call site in the journal. Any thread may call these: they
 * take one lock, under which no finaliser runs. */
#ifndef JOURNAL_LIVE_ROOTS_H
#define JOURNAL_LIVE_ROOTS_H

#include "journal/journal.h"
#include "runtime/runtime.h"

/* An address may be reused as soon as its root ends, so note the end before it happens. The end of
 * an unknown root is ignored, and so is that of one which a parent process made. The first gives
 * the number of roots that its site has now made, or 0 if the root was there already. */
uint64_t tool_root_made(enum root_kind, void *root, uintptr_t return_address);
void tool_root_ends(enum root_kind, void *root);

/* Notes that so many of the site's roots were made for these callers. */
void tool_roots_made_for(enum root_kind, uintptr_t return_address,
                         const uint64_t callers[JOURNAL_DEPTH], uint64_t count);

/* For the same reason a boxroot that may move is taken out, and put back at its new address. */
struct moving_root {
  bool known;
  uint32_t site;
  uint64_t born;
};
struct moving_root tool_take_out(void *root);
void tool_put_back(struct moving_root, void *root);

/* Around the runtime's scans of its global roots. */
void tool_after_minor_scan(void);
void tool_before_major_scan(const struct rbx_scan *);

/* Ends every lifetime. Nothing is noted from then on. */
void tool_end_lifetimes(void);

#endif

/* C memory may keep a pointer into the OCaml heap only in a global root. So at a collection point,
 * and when a stub ends, the others are poisoned. */
#ifndef CHECKER_RULES_KEPT_H
#define CHECKER_RULES_KEPT_H

#include "checker/base/blocks.h"
#include "checker/base/findings.h"

/* In the contents of custom and abstract blocks. */
void checker_poison_contents(const struct blocks *, const struct place *);

/* In the executable's variables, and in what stubs have had from malloc, lately or at any time.
 * No other domain may run meanwhile: its stub may rightly hold a pointer anywhere. */
enum extent { NEWEST_MEMORY, ALL_MEMORY };
void checker_poison_c_memory(enum extent, const struct place *);

/* How much of a new block from malloc that would cover, at a collection point. */
size_t checker_bytes_within_poison(uintptr_t block, const struct place *);

/* After any of the program's code: a hook of its own may scan roots that the checker cannot know.
 */
void checker_look_for_scan_hook(void);

#endif

/* The order in which the rules apply between two calls of a stub. A *collection point* is a call
 * that allocates, runs OCaml code, or releases or takes the lock. */
#ifndef CHECKER_ENTRY_POINTS_H
#define CHECKER_ENTRY_POINTS_H

#include "checker/base/blocks.h"
#include "checker/base/findings.h"
#include "checker/base/frame.h"

/* Checks what the stub has done since it started, or since its last collection point. True if it
 * has left a new block unfilled. */
bool checker_settle(void);

void checker_collection_point(struct call *);

/* OCaml code is about to run, or the runtime will store in its own way. */
void checker_forget_blocks(void);

/* Adds what these lead to, and then what the newest global roots do. */
void checker_add_at_hand(struct blocks *);

/* After a callback from a point that was due. */
void checker_watch_rooted_blocks(const struct place *since);

#endif

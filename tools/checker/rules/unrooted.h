/* No pointer into the OCaml heap may live across a collection point, unless it is a root. So the
 * others are poisoned there: in the frames of the stub and its callees, and in their registers. */
#ifndef CHECKER_RULES_UNROOTED_H
#define CHECKER_RULES_UNROOTED_H

#include "checker/base/findings.h"
#include "checker/base/frame.h"

void checker_poison_frames(const struct call *, const struct place *);

/* When the stub ends: OCaml code gets back what lay beside the stub's arguments. */
void checker_restore_callers_frame(void);

#endif

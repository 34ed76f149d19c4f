/* A generational root changes only through the runtime's function for that. So each is compared
 * with what the runtime was last told, and an assignment is made good by the call that it lacked.
 */
#ifndef CHECKER_RULES_ASSIGNMENTS_H
#define CHECKER_RULES_ASSIGNMENTS_H

#include "checker/base/registry.h"

/* Under the registry's lock. The first is for when the runtime has been told of the value. */
void checker_see_root(struct global_root *);
void checker_check_assignment(struct global_root *, const char *callee);

/* At a stub's end. */
void checker_check_some_assignments(void);

/* Before each of the runtime's scans, and after each minor collection. */
void checker_check_assignments_before(const struct rbx_scan *);
void checker_global_roots_were_promoted(void);

#endif

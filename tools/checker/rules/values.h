/* Whatever the collector may read as a value must be one: an integer, or a pointer to a block. */
#ifndef CHECKER_RULES_VALUES_H
#define CHECKER_RULES_VALUES_H

#include "checker/base/findings.h"
#include "checker/base/frame.h"

/* Each mends the word if it is stale. A root or an argument may hold 0. `there` is where the
 * field's block was last seen. */
void checker_check_root(value *slot, const char *callee);
void checker_check_field(value *field, const char *callee, const struct place *there);

/* At a stub's end or a collection point, if that is due. */
void checker_check_newest_global_roots(const char *callee);

/* Whether OCaml 5 would take the word for a block, and it is none. */
bool checker_misleads_collector(value word);

/* The arguments that are values, and the shape that the function needs of the first. */
void checker_check_arguments(const struct call *);

void checker_check_result(value *result);

/* The bytes after a string's end give its length. Any other block passes. */
void checker_check_padding(value block, const struct place *there);

#endif

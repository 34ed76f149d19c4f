/* A forced collection closes the pages of the minor heap that were in use, and allocation goes on
 * below them. So a pointer that the collector did not know of faults where it is used, and its page
 * tells which collection left it behind. Each domain's lock guards its own pages. */
#ifndef CHECKER_BASE_CLOSED_PAGES_H
#define CHECKER_BASE_CLOSED_PAGES_H

#include "checker/base/findings.h"
#include "checker/base/runtime.h"

/* Any thread. The second is for an address of which the first holds. */
bool checker_is_closed(uintptr_t address);
struct place checker_closer_of(uintptr_t address);

/* Whether the domain has room for one more closing; and whether it has used half of its room. */
bool checker_can_close_pages(void);
bool checker_is_short_of_pages(void);

/* Just after a forced collection, with the pointer that allocation had reached before it. */
void checker_close_pages(const value *young_ptr, struct place);

/* After any other minor collection. */
void checker_open_pages(const caml_domain_state *);

#endif

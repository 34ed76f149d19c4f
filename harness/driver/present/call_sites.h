/* What `rootbench profile` and `rootbench check` print. */
#ifndef DRIVER_PRESENT_CALL_SITES_H
#define DRIVER_PRESENT_CALL_SITES_H

#include "driver/analyse/advice.h"

/* One screen, unless `all` asks for every site. */
void print_root_profile(const struct root_profile *, struct advice, bool all);

/* Gives the exit status. More roots left at exit than `most_leaked` are a finding. */
int print_findings(const struct root_profile *, uint64_t most_leaked);

/* For those two: a paragraph with a hanging indent; a site's source; what the run could not see. */
void say(const char *bullet, const char *paragraph);
const char *site_name(const struct root_profile *, const struct journal_site *);
void print_remarks(const struct root_profile *, const char *bullet);

extern const char *const root_kinds[];

#endif

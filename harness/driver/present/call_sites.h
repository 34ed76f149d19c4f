/* The screenful of `rootbench profile`. */
#ifndef DRIVER_PRESENT_CALL_SITES_H
#define DRIVER_PRESENT_CALL_SITES_H

#include "driver/analyse/advice.h"

/* On stdout. Unless `all`, a long table keeps the sites that matter most. */
void print_root_profile(const struct root_profile *, struct advice, bool all);

#endif

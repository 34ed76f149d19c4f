/* The source tree that the driver builds from. */
#ifndef DRIVER_BASE_HOME_H
#define DRIVER_BASE_HOME_H

#include <stdbool.h>

/* $ROOTBENCH_HOME, or else the checkout or installation that holds the driver. Without one, the
   first gives NULL and the second dies. */
const char *home_if_any(void);
const char *home_directory(void);

/* Whether it is an installation's, whose user types `rootbench` rather than `make`. */
bool home_is_installed(void);

#endif

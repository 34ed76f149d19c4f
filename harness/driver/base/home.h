/* The source tree that the driver builds from. */
#ifndef DRIVER_BASE_HOME_H
#define DRIVER_BASE_HOME_H

/* $ROOTBENCH_HOME, or else the checkout that the driver was built in. */
const char *home_directory(void);

#endif

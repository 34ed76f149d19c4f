#ifndef RBX_LIFECYCLE_H
#define RBX_LIFECYCLE_H

#include <stdbool.h>

#include "runtime/compiler.h"

/* At the start of a call that needs the lock. Sets up on first use. False, with errno set to EPERM,
 * if the call may not go on. */
RBX_INTERNAL bool rbx_enter(void);

#endif

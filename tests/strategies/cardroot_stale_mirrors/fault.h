/* cardroot, which never notes that a mirror is out of date. */
#include "strategies/cardroot/cardroot.h"

#define mark_stale(store, pool) ((void)(store), (void)(pool))

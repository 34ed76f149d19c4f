/* Where the entry points go when the thread's cache or the strategy's fast path cannot serve. */
#ifndef RBX_SLOW_PATHS_H
#define RBX_SLOW_PATHS_H

#include "boxroot.h"
#include "runtime/compiler.h"

RBX_INTERNAL boxroot rbx_create_slowly(value v);
RBX_INTERNAL bool rbx_modify_slowly(boxroot *root, value v);
RBX_INTERNAL void rbx_delete_slowly(boxroot root);

/* A delete that is deferred whoever makes it. */
RBX_INTERNAL void rbx_delete_remotely(boxroot root);

#endif

/* Movable GC roots for OCaml values. The symbols are those of ocaml-boxroot 0.4; the archive that
 * is linked, libboxroot_<name>.a, decides how roots are kept.
 *
 * "The lock" is the runtime lock: on OCaml 5, that of any domain. No function here triggers a
 * collection, runs OCaml code or raises. A custom finaliser may delete, and do nothing else. */
#ifndef BOXROOT_H
#define BOXROOT_H

#include <stdbool.h>

/* Without this, OCaml 4 defines macros such as copy_string and flush. C stubs may rely on them, but
 * they break C++'s own library. */
#if defined(__cplusplus) && !defined(CAML_NAME_SPACE)
#define CAML_NAME_SPACE
#endif
#ifndef CAML_COMPATIBILITY_H
#include <caml/mlvalues.h>
/* Those that are everyday words stay free for the stub's own use, unless it had them already. */
#ifdef CAML_COMPATIBILITY_H
#undef alloc
#undef callback
#undef flush
#undef initialize
#undef modify
#undef refill
#undef int8
#undef uint8
#undef int16
#undef uint16
#endif
#endif
#include <caml/mlvalues.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The address of the word that holds the value; its low bit is clear. */
typedef struct boxroot_private *boxroot;

enum { BOXROOT_NOT_SETUP = 0, BOXROOT_RUNNING, BOXROOT_TORE_DOWN, BOXROOT_INVALID };

/* Needs the lock. On failure returns NULL and sets errno: ENOMEM, or EPERM for a call known to be
 * made without the lock, or made after boxroot_teardown. A root may hold 0, though that is no
 * value. */
boxroot boxroot_create(value v);

/* Need the lock. The reference follows the value as it moves, until the next modify or delete. */
inline value const *boxroot_get_ref(boxroot root) { return (value const *)root; }
inline value boxroot_get(boxroot root) { return *boxroot_get_ref(root); }

/* Needs the lock. May replace *root. On failure changes nothing and sets errno as create does. */
bool boxroot_modify(boxroot *root, value v);

/* From any thread, with or without the lock, from custom finalisers, and after caml_shutdown.
 * Never fails, and does nothing with NULL. */
void boxroot_delete(boxroot root);

/* Needs the lock. The first create calls it; only after a teardown must the program do so. */
bool boxroot_setup(void);

/* Obsolete: calls boxroot_setup. Threads need no setup of their own. */
void boxroot_setup_systhreads(void);

/* Ends every root and gives the memory back, at the latest when the next major cycle starts. A root
 * that is left may not be read, but may still be deleted; until then, a strategy without pools
 * keeps its node, and one built on global roots its value too. Needs the lock or a runtime that has
 * shut down, and no call here on another thread. */
void boxroot_teardown(void);

int boxroot_status(void);

/* Why the last call on this thread failed, given errno as that call left it. */
const char *boxroot_error_string(void);

/* Prints the counters of boxroot_stats.h on standard output. */
void boxroot_print_stats(void);

#ifdef __cplusplus
}
#endif

#endif

/* Stands for ocaml-boxroot, in what matters to a library beside it: the same public names, with
 * strong symbols; inlined code that uses its own state; and a setup that asks boxroot_status. */
#ifndef RIVAL_BOXROOT_H
#define RIVAL_BOXROOT_H

#include <stdbool.h>
#include <stddef.h>

#include <caml/mlvalues.h>

typedef struct rival_root *boxroot;
enum { BOXROOT_NOT_SETUP, BOXROOT_RUNNING, BOXROOT_TORE_DOWN };

extern value *bxr_free_slots[];
extern size_t bxr_free_count;
boxroot bxr_create_slow(value v);

inline boxroot boxroot_create(value v) {
  if (bxr_free_count == 0)
    return bxr_create_slow(v);
  value *slot = bxr_free_slots[--bxr_free_count];
  *slot = v;
  return (boxroot)slot;
}

inline value boxroot_get(boxroot root) { return *(value *)root; }

/* These are calls, as any of the others may be. */
bool boxroot_modify(boxroot *root, value v);
void boxroot_delete(boxroot root);

bool boxroot_setup(void);
void boxroot_teardown(void);
int boxroot_status(void);
void boxroot_print_stats(void);

#endif

/* A fixed table of the runtime's global roots. */
#include "boxroot.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

#include <caml/memory.h>

enum { SLOTS = 8192 };
static alignas(4096) value slots[SLOTS];
value *bxr_free_slots[SLOTS];
size_t bxr_free_count;
static int status = BOXROOT_NOT_SETUP;

extern inline boxroot boxroot_create(value v);
extern inline value boxroot_get(boxroot root);

boxroot bxr_create_slow(value v) {
  if (boxroot_status() != BOXROOT_NOT_SETUP)
    return NULL;
  for (size_t i = 0; i < SLOTS; i++) {
    slots[i] = Val_unit;
    caml_register_global_root(&slots[i]);
    bxr_free_slots[bxr_free_count++] = &slots[i];
  }
  status = BOXROOT_RUNNING;
  return boxroot_create(v);
}

static value *slot_of(boxroot root) {
  if ((uintptr_t)root - (uintptr_t)slots >= sizeof slots)
    abort();
  return (value *)root;
}

bool boxroot_modify(boxroot *root, value v) {
  *slot_of(*root) = v;
  return true;
}

void boxroot_delete(boxroot root) {
  *slot_of(root) = Val_unit;
  bxr_free_slots[bxr_free_count++] = (value *)root;
}

bool boxroot_setup(void) { return true; }

void boxroot_teardown(void) {
  for (size_t i = 0; i < SLOTS; i++)
    slots[i] = Val_unit;
  status = BOXROOT_TORE_DOWN;
}

int boxroot_status(void) { return status; }
void boxroot_print_stats(void) { puts("rival"); }

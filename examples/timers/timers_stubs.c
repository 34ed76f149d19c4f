/* A sorted list of timers, each of which keeps an OCaml closure in a root. */
#include <stdlib.h>

#include <boxroot.h>
#include <caml/callback.h>
#include <caml/custom.h>
#include <caml/fail.h>
#include <caml/memory.h>

value timers_create(value unit);
value timers_add(value queue, value time, value callback);
value timers_run(value queue, value until);

struct timer {
  intnat time;
  boxroot callback;
  struct timer *next;
};

/* Good until the next collection, which may move the queue. */
static struct timer **first_of(value queue) { return Data_custom_val(queue); }

static void remove_first(value queue) {
  struct timer *timer = *first_of(queue);
  *first_of(queue) = timer->next;
  boxroot_delete(timer->callback);
  free(timer);
}

/* A custom finaliser may delete roots. */
static void finalise(value queue) {
  while (*first_of(queue) != NULL)
    remove_first(queue);
}

value timers_create(value unit) {
  (void)unit;
  static struct custom_operations operations = {.identifier = "timers", .finalize = finalise};
  value queue = caml_alloc_custom(&operations, sizeof(struct timer *), 0, 1);
  *first_of(queue) = NULL;
  return queue;
}

/* Making a root never collects, so the arguments need no CAMLparam. */
value timers_add(value queue, value time, value callback) {
  boxroot root = boxroot_create(callback);
  if (root == NULL)
    caml_failwith(boxroot_error_string());
  struct timer *timer = malloc(sizeof *timer), **place = first_of(queue);
  if (timer == NULL) {
    boxroot_delete(root);
    caml_raise_out_of_memory();
  }
  while (*place != NULL && (*place)->time <= Long_val(time))
    place = &(*place)->next;
  *timer = (struct timer){Long_val(time), root, *place};
  *place = timer;
  return Val_unit;
}

/* A timer is removed before its call, which may raise. */
value timers_run(value queue, value until) {
  CAMLparam1(queue);
  while (*first_of(queue) != NULL && (*first_of(queue))->time <= Long_val(until)) {
    value callback = boxroot_get((*first_of(queue))->callback);
    remove_first(queue);
    caml_callback(callback, Val_unit);
  }
  CAMLreturn(Val_unit);
}

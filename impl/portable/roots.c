/* boxroot.h on the runtime's generational global roots, through its public interface alone. It has
 * to work on systems and releases that nobody has tried, so it has two cautious rules.
 *
 * A delete only puts its node on a list. Removing a global root needs the lock, whose holder OCaml
 * 4 does not tell, and can deadlock OCaml 5.3 in a custom finaliser. The next create or minor
 * collection does that.
 *
 * A node is used again, but never freed. The runtime finds a root in its lists by the value that it
 * holds, so a removal misses if a minor collection has replaced a forced lazy value by an integer,
 * or is just promoting the value on another domain. Such an entry stays, and does no harm as long
 * as the node holds some value. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "boxroot.h"
#include "runtime/rival.h"
#include "shared_pointer.h"

#include <caml/memory.h>

extern inline value const *boxroot_get_ref(boxroot root);
extern inline value boxroot_get(boxroot root);

struct node {
  value v;           /* the handle is its address */
  struct node *next; /* in `deleted` or `spare`; the node itself while it is live */
  uintptr_t seal;    /* tells a node from other memory */
};

static shared_pointer deleted; /* any thread pushes; a holder of the lock takes them all */
static shared_pointer spare;   /* only for holders of the lock, one at a time */

/* BOXROOT_NOT_SETUP while it is NULL, and else the address of the status in `statuses`. */
static shared_pointer status;
static int statuses[] = {BOXROOT_NOT_SETUP, BOXROOT_RUNNING, BOXROOT_TORE_DOWN};

static uintptr_t seal_of(const struct node *node) { return ~(uintptr_t)node; }

static struct node *live_node(boxroot root, const char *fault_if_deleted) {
  struct node *node = (struct node *)root;
  bool is_node = node->seal == seal_of(node);
  if (is_node && node->next == node)
    return node;
  fprintf(stderr, "portable: %s %p\n", is_node ? fault_if_deleted : "foreign handle", (void *)root);
  abort();
}

/* The list is the caller's until it stores a head in `spare`, a few instructions later. */
static struct node *borrow_spares(void) {
  static char borrowed;
  for (;;) {
    void *head = spare;
    if (head != &borrowed && replace_if(&spare, head, &borrowed))
      return head;
  }
}

static struct node *new_node(void) {
  struct node *node = borrow_spares();
  spare = node != NULL ? node->next : NULL;
  if (node == NULL && (node = malloc(sizeof *node)) == NULL)
    return NULL;
  node->next = node;
  node->seal = seal_of(node);
  return node;
}

/* The collector would follow 0, so a node that is to hold it must be in no list. Registering and
 * removing a block takes out an entry that was left behind. */
static void hold(struct node *node, value v) {
  node->v = v != 0 ? v : Atom(0);
  caml_register_generational_global_root(&node->v);
  if (v == 0) {
    caml_remove_generational_global_root(&node->v);
    node->v = 0;
  }
}

static void let_go(struct node *node) {
  if (node->v != 0)
    caml_remove_generational_global_root(&node->v);
  node->v = Val_unit;
}

static void reclaim(void) {
  struct node *first, *last = NULL;
  do
    first = deleted;
  while (first != NULL && !replace_if(&deleted, first, NULL));
  for (struct node *node = first; node != NULL; node = node->next) {
    let_go(node);
    last = node;
  }
  if (last != NULL) {
    last->next = borrow_spares();
    spare = first;
  }
}

#if OCAML_VERSION_MAJOR >= 5
static _Atomic caml_timing_hook previous_hook;
#else
static caml_timing_hook previous_hook;
#endif

static void minor_gc_begins(void) {
  caml_timing_hook previous = previous_hook;
  reclaim();
  if (previous != NULL)
    previous();
}

/* For good, since others may chain to it. Another domain may call it at once. */
static void install_hook(void) {
#if OCAML_VERSION_MAJOR >= 5
  caml_timing_hook previous = caml_minor_gc_begin_hook;
  do
    previous_hook = previous;
  while (!atomic_compare_exchange_weak(&caml_minor_gc_begin_hook, &previous, minor_gc_begins));
#else
  previous_hook = caml_minor_gc_begin_hook;
  caml_minor_gc_begin_hook = minor_gc_begins;
#endif
}

static bool lock_is_known_released(void) {
#if OCAML_VERSION_MAJOR >= 5
  return Caml_state_opt == NULL;
#else
  return false;
#endif
}

static bool refuse(void) {
  errno = EPERM;
  return false;
}

static bool enter(void) {
  if (status == NULL)
    return boxroot_setup();
  return (status == &statuses[BOXROOT_RUNNING] && !lock_is_known_released()) || refuse();
}

boxroot boxroot_create(value v) {
  if (rbx_gives_way())
    return rbx_rival.create(v);
  if (!enter())
    return NULL;
  reclaim();
  struct node *node = new_node();
  if (node != NULL)
    hold(node, v);
  else
    errno = ENOMEM;
  return (boxroot)node;
}

bool boxroot_modify(boxroot *root, value v) {
  if (rbx_gives_way())
    return rbx_rival.modify(root, v);
  /* 4.08 loses a root that it modifies from static data to a block of the heap. */
  enum { RUNTIME_CAN_MODIFY = OCAML_VERSION >= 40900 };
  struct node *node = live_node(*root, "modify of the deleted handle");
  if (!enter())
    return false;
  if (RUNTIME_CAN_MODIFY && node->v != 0 && v != 0) {
    caml_modify_generational_global_root(&node->v, v);
  } else {
    let_go(node);
    hold(node, v);
  }
  return true;
}

void boxroot_delete(boxroot root) {
  if (root == NULL)
    return;
  if (rbx_gives_way()) {
    rbx_rival.delete_root(root);
    return;
  }
  struct node *node = live_node(root, "double delete of handle");
  do
    node->next = deleted;
  while (!replace_if(&deleted, node->next, node));
}

bool boxroot_setup(void) {
  if (rbx_setup_gives_way())
    return rbx_rival.setup();
  if (lock_is_known_released())
    return refuse();
  if (replace_if(&status, NULL, &statuses[BOXROOT_RUNNING]))
    install_hook();
  status = &statuses[BOXROOT_RUNNING];
  return true;
}

void boxroot_setup_systhreads(void) { boxroot_setup(); }

/* The runtime may have shut down, so the roots that are left stay registered until deleted. */
void boxroot_teardown(void) {
  if (rbx_gives_way())
    rbx_rival.teardown();
  else
    replace_if(&status, &statuses[BOXROOT_RUNNING], &statuses[BOXROOT_TORE_DOWN]);
}

int boxroot_status(void) {
  if (rbx_status_gives_way())
    return rbx_rival.status();
  const int *now = status;
  return now != NULL ? *now : BOXROOT_NOT_SETUP;
}

const char *boxroot_error_string(void) {
  if (boxroot_status() == BOXROOT_TORE_DOWN)
    return "boxroot_teardown has been called; call boxroot_setup to start again";
  switch (errno) {
  case ENOMEM: return "out of memory";
  case EPERM: return "called without the runtime lock";
  default: return "no error";
  }
}

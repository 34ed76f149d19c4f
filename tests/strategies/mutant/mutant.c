/* A sound strategy with the one fault that the environment variable MUTATION names, if any. */
#undef rbx_strategy_scan
#undef boxroot_create
#undef boxroot_modify
#undef boxroot_delete
#undef free

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/strategy.h"

#include "boxroot.h"
#include "core/nodes.h"
#include "core/registry.h"

#define MUTATIONS(X)                                                                               \
  X(none)                                                                                          \
  X(skips_old_roots)                                                                               \
  X(skips_minor_scan)                                                                              \
  X(scans_twice)                                                                                   \
  X(forgets_dead_domains)                                                                          \
  X(hangs)                                                                                         \
  X(hides_enomem)                                                                                  \
  X(no_barrier)                                                                                    \
  X(never_deletes)                                                                                 \
  X(never_defers)                                                                                  \
  X(never_releases)

#define AS_CONSTANT(name) name,
#define AS_TEXT(name) #name,
static enum { MUTATIONS(AS_CONSTANT) MUTATION_COUNT } mutation;

__attribute__((constructor)) static void choose_mutation(void) {
  static const char *const names[] = {MUTATIONS(AS_TEXT)};
  const char *wanted = getenv("MUTATION");
  if (wanted == NULL)
    return;
  for (mutation = none; mutation < MUTATION_COUNT; mutation++)
    if (strcmp(wanted, names[mutation]) == 0)
      return;
#define AS_WORD(name) " " #name
  fprintf(stderr, "unknown MUTATION '%s'; choose from:%s\n", wanted, MUTATIONS(AS_WORD));
  exit(2);
}

void rbx_sound_scan(struct rbx_store *store, const struct rbx_scan *scan);
boxroot rbx_sound_create(value v);
bool rbx_sound_modify(boxroot *root, value v);
void rbx_sound_delete(boxroot root);
void rbx_mutant_free(void *memory);

static bool is_orphan(const struct rbx_store *store) {
  const struct rbx_store *orphan = rbx_registry_orphans();
  while (orphan != NULL && orphan != store)
    orphan = orphan->next_orphan;
  return orphan != NULL;
}

void rbx_strategy_scan(struct rbx_store *store, const struct rbx_scan *scan) {
  bool minor = scan->kind == RBX_SCAN_MINOR;
  if (mutation == (minor ? skips_minor_scan : skips_old_roots) ||
      (mutation == forgets_dead_domains && is_orphan(store)))
    return;
  while (mutation == hangs)
    pause();
  rbx_sound_scan(store, scan);
  if (mutation == scans_twice)
    rbx_sound_scan(store, scan);
}

boxroot boxroot_create(value v) {
  boxroot root = rbx_sound_create(v);
  if (mutation == hides_enomem && root == NULL && errno == ENOMEM)
    errno = 0;
  return root;
}

bool boxroot_modify(boxroot *root, value v) {
  if (mutation != no_barrier)
    return rbx_sound_modify(root, v);
  ((struct rbx_node *)*root)->v = v;
  return true;
}

void boxroot_delete(boxroot root) {
  struct rbx_node *node = (struct rbx_node *)root;
  if (mutation == never_defers && root != NULL)
    rbx_strategy_delete(rbx_store_of(node->owner), &node->v);
  else if (mutation != never_deletes)
    rbx_sound_delete(root);
}

void rbx_mutant_free(void *memory) {
  if (mutation != never_releases)
    free(memory);
}

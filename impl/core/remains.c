#include "core/remains.h"

#include <stdlib.h>

#include "runtime/platform.h"

struct rbx_remains {
  struct rbx_remains *next;
  _Atomic uint64_t holds;
  size_t count, mapping_size;
  char *mappings[];
};

/* Only teardown writes the list, and no other call runs meanwhile, so deletes need no lock. */
static struct rbx_remains *all_remains;

/* Before their addresses can turn up in other remains. */
static void forget_unmapped(void) {
  for (struct rbx_remains **link = &all_remains; *link != NULL;) {
    struct rbx_remains *remains = *link;
    if (remains->holds == 0) {
      *link = remains->next;
      free(remains);
    } else {
      link = &remains->next;
    }
  }
}

struct rbx_remains *rbx_remains_new(size_t mappings, size_t mapping_size, uint64_t holds) {
  forget_unmapped();
  struct rbx_remains *remains = malloc(sizeof *remains + mappings * sizeof(char *));
  if (remains == NULL)
    return NULL;
  *remains = (struct rbx_remains){all_remains, holds, 0, mapping_size};
  all_remains = remains;
  return remains;
}

void rbx_remains_add(struct rbx_remains *remains, char *mapping) {
  if (remains != NULL)
    remains->mappings[remains->count++] = mapping;
}

void rbx_remains_release(struct rbx_remains *remains) {
  if (remains != NULL && atomic_fetch_sub(&remains->holds, 1) == 1)
    for (size_t i = 0; i < remains->count; i++)
      rbx_unmap(remains->mappings[i], remains->mapping_size);
}

static bool contains(const struct rbx_remains *remains, const value *slot) {
  for (size_t i = 0; i < remains->count; i++)
    if ((uintptr_t)slot - (uintptr_t)remains->mappings[i] < remains->mapping_size)
      return true;
  return false;
}

void rbx_remains_delete(const value *slot) {
  struct rbx_remains *remains = all_remains;
  while (remains != NULL && !contains(remains, slot))
    remains = remains->next;
  rbx_remains_release(remains);
}

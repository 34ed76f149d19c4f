#include "journal/table.h"

#include <sys/mman.h>

#include "journal/session.h"

enum { FIRST_ROOM = 1024 };

static void *mapped(void *memory) {
  if (memory == MAP_FAILED)
    tool_give_up("out of memory");
  return memory;
}

void *tool_reserve(size_t size) {
  void *memory = mapped(
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  madvise(memory, size, MADV_DONTDUMP);
  return memory;
}

void *tool_with_room(void *array, size_t *room, size_t count, size_t size) {
  if (count < *room)
    return array;
  if (count >= UINT32_MAX)
    tool_give_up("more than 4 billion live roots");
  size_t bytes = *room * size;
  *room = array == NULL ? FIRST_ROOM : 2 * *room;
  return array == NULL ? tool_reserve(*room * size)
                       : mapped(mremap(array, bytes, 2 * bytes, MREMAP_MAYMOVE));
}

static size_t home_of(const struct table *table, uint64_t key) {
  uint64_t mixed = key * UINT64_C(0x9e3779b97f4a7c15);
  return (mixed ^ mixed >> 32) & (table->room - 1);
}

/* The row with the key, or the empty one where it belongs. */
static struct row *place_of(const struct table *table, uint64_t key) {
  size_t i = home_of(table, key);
  while (table->rows[i].key != 0 && table->rows[i].key != key)
    i = (i + 1) & (table->room - 1);
  return &table->rows[i];
}

static void grow(struct table *table) {
  struct table old = *table;
  table->room = old.room == 0 ? FIRST_ROOM : 2 * old.room;
  table->rows = tool_reserve(table->room * sizeof(struct row));
  for (size_t i = 0; i < old.room; i++)
    if (old.rows[i].key != 0)
      *place_of(table, old.rows[i].key) = old.rows[i];
  if (old.rows != NULL)
    munmap(old.rows, old.room * sizeof(struct row));
}

struct row *tool_find(const struct table *table, uint64_t key) {
  struct row *row = table->room == 0 ? NULL : place_of(table, key);
  return row != NULL && row->key != 0 ? row : NULL;
}

struct row *tool_insert(struct table *table, uint64_t key) {
  if (4 * table->count >= 3 * table->room)
    grow(table);
  struct row *row = place_of(table, key);
  if (row->key != 0)
    return NULL;
  table->count++;
  *row = (struct row){.key = key};
  return row;
}

/* Each later row of the run moves into the gap, unless that would put it before its home. */
void tool_erase(struct table *table, struct row *row) {
  size_t mask = table->room - 1, gap = (size_t)(row - table->rows);
  for (size_t i = (gap + 1) & mask; table->rows[i].key != 0; i = (i + 1) & mask)
    if (((i - home_of(table, table->rows[i].key)) & mask) >= ((i - gap) & mask)) {
      table->rows[gap] = table->rows[i];
      gap = i;
    }
  table->rows[gap].key = 0;
  table->count--;
}

#include "driver/results/line_parser.h"

#include "driver/base/memory.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 8 << 20 };

/* An arena is a list of blocks, newest first. The oldest stays from one call to the next. */
struct block {
  struct block *older;
  size_t used, size;
  alignas(max_align_t) char bytes[];
};

static struct block *arenas[2];
static _Thread_local struct block **arena;

static void *take(size_t size) {
  size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
  struct block *block = *arena;
  if (!block || size > block->size - block->used) {
    size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
    block = xmalloc(sizeof *block + room);
    *block = (struct block){*arena, 0, room};
    *arena = block;
  }
  block->used += size;
  return block->bytes + block->used - size;
}

static void leave(void *bytes) { (void)bytes; }

static void empty(struct block **blocks) {
  while (*blocks && (*blocks)->older) {
    struct block *older = (*blocks)->older;
    free(*blocks);
    *blocks = older;
  }
  if (*blocks)
    (*blocks)->used = 0;
}

struct work {
  const struct list *lines;
  struct parsed_line *results;
  atomic_size_t next;
};

static void parse_share(struct work *work) {
  for (size_t i; (i = atomic_fetch_add(&work->next, 1)) < work->lines->count;)
    work->results[i].json = json_loads(work->lines->items[i], 0, &work->results[i].error);
}

static void *help(void *work) {
  arena = &arenas[1];
  parse_share(work);
  return NULL;
}

struct parsed_line *parse_lines(const struct list *lines) {
  empty(&arenas[0]);
  empty(&arenas[1]);
  arena = &arenas[0];
  struct work work = {lines, take(lines->count * sizeof *work.results), 0};

  json_object_seed(0);
  json_set_alloc_funcs(take, leave);
  pthread_t helper;
  bool helped = lines->count > 1 && pthread_create(&helper, NULL, help, &work) == 0;
  parse_share(&work);
  if (helped)
    pthread_join(helper, NULL);
  json_set_alloc_funcs(malloc, free);
  return work.results;
}

#include "driver/results/line_parser.h"

#include "driver/base/memory.h"

#include <stdalign.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 20 };

/* Newest first. The oldest stays from one line to the next. */
static struct block {
  struct block *older;
  size_t used, size;
  alignas(max_align_t) char bytes[];
} * newest;

static void *take(size_t size) {
  size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
  if (!newest || size > newest->size - newest->used) {
    size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
    struct block *block = xmalloc(sizeof *block + room);
    *block = (struct block){newest, 0, room};
    newest = block;
  }
  newest->used += size;
  return newest->bytes + newest->used - size;
}

static void leave(void *bytes) { (void)bytes; }

json_t *parse_line(const char *line, size_t length, json_error_t *error) {
  while (newest && newest->older) {
    struct block *older = newest->older;
    free(newest);
    newest = older;
  }
  if (newest)
    newest->used = 0;
  json_set_alloc_funcs(take, leave);
  json_t *json = json_loadb(line, length, 0, error);
  json_set_alloc_funcs(malloc, free);
  return json;
}

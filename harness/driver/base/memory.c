#include "driver/base/base.h"

#include <stdalign.h>
#include <stdarg.h>

/* Each block is a malloc of its own, so that ASan sees its bounds and its release. */
struct block {
  size_t place, size; /* in `blocks`, or KEPT; in bytes */
  alignas(max_align_t) char bytes[];
};
#define KEPT SIZE_MAX

static struct block **blocks; /* oldest first; NULL where one was kept */
static size_t block_count, block_room;

static void *require_memory(void *memory) {
  if (!memory)
    die("out of memory");
  return memory;
}

void *malloc_or_die(size_t size) { return require_memory(malloc(size)); }

static struct block *block_of(void *bytes) { return (struct block *)bytes - 1; }

static void put(struct block *block, size_t place) {
  block->place = place;
  if (place != KEPT)
    blocks[place] = block;
}

void *allocate(size_t count, size_t size) {
  if (block_count == block_room) {
    block_room = 2 * block_room + 1024;
    blocks = require_memory(reallocarray(blocks, block_room, sizeof(void *)));
  }
  if (size > 0 && count >= PTRDIFF_MAX / size)
    die("out of memory");
  struct block *block = require_memory(calloc(1, sizeof *block + count * size));
  block->size = count * size;
  put(block, block_count++);
  return block->bytes;
}

void *with_room(void *array, size_t count, size_t size) {
  if (array && (count + 2) * size <= block_of(array)->size) {
    memset((char *)array + count * size, 0, 2 * size);
    return array;
  }
  void *larger = allocate(2 * count + 2, size);
  if (array) {
    memcpy(larger, array, count * size);
    /* The two trade places, so that the new array lives as long as the old one would have. */
    size_t newest = block_of(larger)->place;
    put(block_of(larger), block_of(array)->place);
    put(block_of(array), newest);
  }
  return larger;
}

size_t memory_mark(void) { return block_count; }

void memory_release(size_t mark) {
  while (block_count > mark)
    free(blocks[--block_count]);
}

void *keep(void *bytes) {
  struct block *block = block_of(bytes);
  if (block->place != KEPT)
    blocks[block->place] = NULL;
  block->place = KEPT;
  return bytes;
}

char *copy(const char *text) { return memcpy(allocate(strlen(text) + 1, 1), text, strlen(text)); }

char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *printed;
  int length = vasprintf(&printed, pattern, arguments);
  va_end(arguments);
  if (length < 0)
    die("out of memory");
  char *text = copy(printed);
  free(printed);
  return text;
}

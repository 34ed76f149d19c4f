/* The profiler's containers. They map their memory themselves, so that the program's blocks lie
 * where malloc would have put them without it. */
#ifndef JOURNAL_TABLE_H
#define JOURNAL_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* Zeros, which take no room until they are written. They are marked as not to be dumped, by which
 * the checker tells them from the program's memory. */
void *tool_reserve(size_t size);

/* Has an array, which starts as NULL, hold one more item than `count`. It may move. */
void *tool_with_room(void *array, size_t *room, size_t count, size_t size);

/* A key for two words. It is never 0, and two pairs share one by a chance of 1 in 2^63. */
static inline uint64_t tool_mix(uint64_t first, uint64_t second) {
  uint64_t mixed = first * UINT64_C(0x9e3779b97f4a7c15);
  return ((mixed ^ mixed >> 29) + second) * UINT64_C(0xbf58476d1ce4e5b9) | UINT64_C(1) << 63;
}

struct row {
  uint64_t key; /* 0 in an empty row */
  union {
    uint64_t born, count;
  };
  uint32_t site, watch;
};

/* A hash table with linear probing; {0} is empty. A row stays put until the next change. */
struct table {
  struct row *rows;
  size_t count, room;
};

/* NULL if the key is not there, or is there already, respectively. A new row is zeroed. */
struct row *tool_find(const struct table *, uint64_t key);
struct row *tool_insert(struct table *, uint64_t key);
void tool_erase(struct table *, struct row *);

#endif

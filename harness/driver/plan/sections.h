/* An INI file as sections of entries, each of which knows its file and line. */
#ifndef DRIVER_PLAN_SECTIONS_H
#define DRIVER_PLAN_SECTIONS_H

#include <stddef.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_SECTIONS = 1000, MAX_ENTRIES = 64 };

struct entry {
  char *key;   /* in lower case */
  char *value; /* without its comment, continuation lines joined by commas */
  char *where; /* "file:line", or the option that gave it */
};

struct section {
  char *name, *where;
  struct entry *entries;
  size_t count;
};

struct sections {
  struct section *items;
  size_t count;
};

/* Dies with the file and line of the first fault. The result lasts until the driver exits. */
struct sections read_sections(const char *path);

/* NULL if the section has no such key. */
struct entry *section_entry(const struct section *, const char *key);

/* Adds the entry, or replaces the one with that key. */
void section_set(struct section *, const char *key, const char *value, const char *where);

#endif

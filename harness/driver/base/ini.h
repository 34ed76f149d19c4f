/* An INI file as sections of entries, each of which knows its file and line. docs/experiments.md
   has the syntax. */
#ifndef DRIVER_BASE_INI_H
#define DRIVER_BASE_INI_H

#include <stddef.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_SECTIONS = 1000, MAX_ENTRIES = 64 };

struct entry {
  const char *key;   /* in lower case */
  const char *value; /* without its comment, and with its continuation lines */
  const char *where; /* "file:line", or the option that gave it */
};

struct section {
  const char *name, *where;
  struct entry *entries;
  size_t count;
};

struct sections {
  struct section *items;
  size_t count;
};

/* Dies with the file and line of the first fault. */
struct sections read_sections(const char *path);

/* NULL if the section has no such key. */
struct entry *section_entry(const struct section *, const char *key);

/* Adds the entry, or replaces the one with that key. */
void section_set(struct section *, const char *key, const char *value, const char *where);

/* For [kind NAME], with the kind in any case, gives NAME; for any other section, NULL. */
const char *section_subject(const struct section *, const char *kind);

#endif

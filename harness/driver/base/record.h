/* A record is a struct with a table of its fields. That one table reads it from an INI section, and
   carries it to and from JSON, so that the rest of the driver sees only types. */
#ifndef DRIVER_BASE_RECORD_H
#define DRIVER_BASE_RECORD_H

#include "driver/base/ini.h"
#include "driver/base/list.h"

#include <jansson.h>

enum field_type {
  FIELD_TEXT,    /* const char *; "" if absent */
  FIELD_NAME,    /* the same, but JSON must have it */
  FIELD_WORDS,   /* struct list */
  FIELD_INTEGER, /* long long */
  FIELD_NUMBER,  /* double */
  FIELD_FLAG,    /* bool */
  FIELD_PAIRS,   /* struct pair *, and a count */
  FIELD_RECORDS, /* an array of records, and a count */
};

struct field {
  const char *key;
  enum field_type type;
  size_t offset, count_offset;
  const struct shape *item; /* of FIELD_RECORDS */
};

struct shape {
  size_t size;
  const struct field *fields; /* up to one without a key */
  /* For members that no field can describe; each may be NULL. */
  void (*write_rest)(const void *record, json_t *);
  void (*read_rest)(void *record, const json_t *, const char *where);
};

/* The table of a struct: define RECORD as its type, and list its fields in SHAPE. */
#define SHAPE(...) .size = sizeof(RECORD), .fields = ((const struct field[]){__VA_ARGS__, {0}})
#define FIELD(type, member) FIELD_AS(#member, type, member)
#define FIELD_AS(key, type, member)                                                                \
  { key, FIELD_##type, offsetof(RECORD, member), 0, NULL }
#define ARRAY(key, member, count, item)                                                            \
  { key, FIELD_RECORDS, offsetof(RECORD, member), offsetof(RECORD, count), item }
#define PAIRS(key, member, count)                                                                  \
  { key, FIELD_PAIRS, offsetof(RECORD, member), offsetof(RECORD, count), NULL }

/* Each fills a zeroed record, and dies, saying where, at a value of the wrong type. In JSON,
   unknown members are those of a later release, and are ignored; in a section they are refused. The
   record's name, if it has one, is not a key of its section. */
void record_from_json(const struct shape *, void *record, const json_t *, const char *where);
void record_from_section(const struct shape *, void *record, const struct section *);

/* A new reference. */
json_t *record_to_json(const struct shape *, const void *record);

/* The first key, other than the blank-separated `ignored`, at which two records differ; or NULL. */
const char *record_difference(const struct shape *, const void *, const void *,
                              const char *ignored);

/* "" for a member that is absent or of another type. */
const char *text_at(const json_t *object, const char *key);

#endif

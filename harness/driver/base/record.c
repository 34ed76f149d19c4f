#include "driver/base/base.h"

#define MEMBER(type, offset) (*(type *)((char *)record + (offset)))
#define VALUE(type) MEMBER(type, field->offset)
#define COUNT MEMBER(size_t, field->count_offset)

const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static void require_type(bool right, const char *where, const char *key, const char *type) {
  if (!right)
    die("%s: '%s' must be %s", where, key, type);
}

static const char *text_of(const json_t *json, const char *where, const char *key) {
  require_type(json_is_string(json), where, key, "text");
  return copy(json_string_value(json));
}

static void read_field(const struct field *field, void *record, json_t *json, const char *where) {
  const char *key = field->key, *name;
  json_t *item;
  size_t i;
  switch (field->type) {
  case FIELD_TEXT: VALUE(const char *) = json ? text_of(json, where, key) : ""; break;
  case FIELD_NAME: VALUE(const char *) = text_of(json, where, key); break;
  case FIELD_WORDS:
    require_type(!json || json_is_array(json), where, key, "a list");
    json_array_foreach (json, i, item)
      list_add(&VALUE(struct list), text_of(item, where, key));
    break;
  case FIELD_INTEGER:
    require_type(!json || json_is_integer(json), where, key, "a whole number");
    VALUE(long long) = json_integer_value(json);
    break;
  case FIELD_NUMBER:
    require_type(!json || json_is_number(json), where, key, "a number");
    VALUE(double) = json_number_value(json);
    break;
  case FIELD_FLAG:
    require_type(!json || json_is_boolean(json), where, key, "true or false");
    VALUE(bool) = json_is_true(json);
    break;
  case FIELD_PAIRS:
    require_type(!json || json_is_object(json), where, key, "an object");
    json_object_foreach (json, name, item)
      *PUSH(VALUE(struct pair *), COUNT) = (struct pair){copy(name), text_of(item, where, name)};
    break;
  case FIELD_RECORDS:
    require_type(!json || json_is_array(json), where, key, "a list");
    COUNT = json_array_size(json);
    VALUE(char *) = allocate(COUNT, field->item->size);
    json_array_foreach (json, i, item)
      record_from_json(field->item, VALUE(char *) + i * field->item->size, item,
                       format("%s: item %zu of '%s'", where, i + 1, key));
  }
}

void record_from_json(const struct shape *shape, void *record, const json_t *json,
                      const char *where) {
  if (!json_is_object(json))
    die("%s must be an object", where);
  for (const struct field *field = shape->fields; field->key; field++) {
    json_t *member = json_object_get(json, field->key);
    read_field(field, record, json_is_null(member) ? NULL : member, where);
  }
  if (shape->read_rest)
    shape->read_rest(record, json, where);
}

bool require_yes_or_no(const struct entry *entry) {
  struct list answers = LIST("no", "yes");
  require_known(entry->where, "answer", entry->value, &answers);
  return same(entry->value, "yes");
}

static void read_entry(const struct field *field, void *record, const struct entry *entry) {
  const char *where = entry->where, *value = entry->value;
  if (field->type == FIELD_TEXT)
    VALUE(const char *) = value;
  else if (field->type == FIELD_WORDS)
    VALUE(struct list) = words_of(value);
  else if (field->type == FIELD_INTEGER)
    VALUE(long long) = require_integer(where, field->key, value, 0, INT_MAX);
  else if (field->type == FIELD_NUMBER)
    VALUE(double) = require_positive(where, field->key, value);
  else
    VALUE(bool) = require_yes_or_no(entry);
}

void record_from_section(const struct shape *shape, void *record, const struct section *section) {
  struct list keys = {0};
  for (const struct field *field = shape->fields; field->key; field++) {
    if (field->type == FIELD_NAME || field->type == FIELD_PAIRS || field->type == FIELD_RECORDS)
      continue;
    list_add(&keys, field->key);
    read_field(field, record, NULL, section->where);
    if (section_entry(section, field->key))
      read_entry(field, record, section_entry(section, field->key));
  }
  for (size_t i = 0; i < section->count; i++)
    require_known(section->entries[i].where, "key", section->entries[i].key, &keys);
}

/* A path, or the name of a machine, may be in any encoding, and JSON is in one. */
static json_t *text_json(const char *text) { return json_string(text ? as_utf8(text) : ""); }

static json_t *words_json(const struct list *words) {
  json_t *array = json_array();
  for (size_t i = 0; i < words->count; i++)
    json_array_append_new(array, text_json(words->items[i]));
  return array;
}

static json_t *pairs_json(const struct pair *pairs, size_t count) {
  json_t *object = json_object();
  for (size_t i = 0; i < count; i++)
    json_object_set_new(object, pairs[i].key, text_json(pairs[i].value));
  return object;
}

static json_t *records_json(const struct shape *shape, const char *records, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(array, record_to_json(shape, records + i * shape->size));
  return array;
}

static json_t *field_json(const struct field *field, const void *record) {
  switch (field->type) {
  case FIELD_TEXT:
  case FIELD_NAME: return text_json(VALUE(const char *));
  case FIELD_WORDS: return words_json(&VALUE(struct list));
  case FIELD_INTEGER: return json_integer(VALUE(long long));
  case FIELD_NUMBER: return json_real(VALUE(double));
  case FIELD_FLAG: return json_boolean(VALUE(bool));
  case FIELD_PAIRS: return pairs_json(VALUE(struct pair *), COUNT);
  case FIELD_RECORDS: return records_json(field->item, VALUE(char *), COUNT);
  }
  abort();
}

json_t *record_to_json(const struct shape *shape, const void *record) {
  json_t *json = json_object();
  for (const struct field *field = shape->fields; field->key; field++)
    json_object_set_new(json, field->key, field_json(field, record));
  if (shape->write_rest)
    shape->write_rest(record, json);
  return json;
}

const char *record_difference(const struct shape *shape, const void *a, const void *b,
                              const char *ignored) {
  json_t *ours = record_to_json(shape, a), *theirs = record_to_json(shape, b), *value;
  struct list skipped = list_split(ignored, " ");
  const char *key, *found = NULL;
  json_object_foreach (ours, key, value)
    if (!found && !list_has(&skipped, key) && !json_equal(value, json_object_get(theirs, key)))
      found = copy(key);
  json_decref(ours);
  json_decref(theirs);
  return found;
}

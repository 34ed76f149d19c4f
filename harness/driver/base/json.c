#include "driver/base/json.h"

const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

double number_at(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

struct list list_at(const json_t *object, const char *key) {
  struct list list = {0};
  size_t i;
  json_t *item;
  json_array_foreach (json_object_get(object, key), i, item) {
    if (json_is_string(item))
      list_add(&list, json_string_value(item));
  }
  return list;
}

json_t *array_of(const struct list *list) {
  json_t *array = json_array();
  for (size_t i = 0; i < list->count; i++)
    json_array_append_new(array, json_string(list->items[i]));
  return array;
}

static bool agree(const json_t *a, const json_t *b, const struct list *keys) {
  for (size_t i = 0; i < keys->count; i++)
    if (!json_equal(json_object_get(a, keys->items[i]), json_object_get(b, keys->items[i])))
      return false;
  return true;
}

json_t *find_alike(const json_t *array, const json_t *wanted, const char *keys) {
  struct list names = list_split(keys, " ");
  size_t i = 0;
  while (i < json_array_size(array) && !agree(json_array_get(array, i), wanted, &names))
    i++;
  list_free(&names);
  return json_array_get(array, i);
}

bool is_utf8(const char *text) {
  json_t *string = json_string(text);
  bool valid = string != NULL;
  json_decref(string);
  return valid;
}

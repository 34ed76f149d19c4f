/* Reads and makes JSON without a check at each step. */
#ifndef DRIVER_BASE_JSON_H
#define DRIVER_BASE_JSON_H

#include "driver/base/list.h"

#include <jansson.h>

/* "" and 0 for a member that is absent or of another type. */
const char *text_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);

/* The strings of the array at `key`, and the reverse. The caller owns the result. */
struct list list_at(const json_t *object, const char *key);
json_t *array_of(const struct list *);

/* The first object of `array` that agrees with `wanted` at each of the blank-separated keys. */
json_t *find_alike(const json_t *array, const json_t *wanted, const char *keys);

bool is_utf8(const char *text);

#endif

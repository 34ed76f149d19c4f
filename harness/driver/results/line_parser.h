/* Parsing is half the time of a large report, so it uses two threads and no malloc of each value.
 */
#ifndef DRIVER_RESULTS_LINE_PARSER_H
#define DRIVER_RESULTS_LINE_PARSER_H

#include "driver/base/list.h"

#include <jansson.h>

struct parsed_line {
  json_t *json; /* NULL if the line is not JSON */
  json_error_t error;
};

/* One result for each line. They lie in memory that the next call reuses: nothing of them may be
 * kept, changed or released. */
struct parsed_line *parse_lines(const struct list *lines);

#endif

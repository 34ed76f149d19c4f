#ifndef DRIVER_RESULTS_LINE_PARSER_H
#define DRIVER_RESULTS_LINE_PARSER_H

#include <jansson.h>

/* json_loadb, into memory that the next call reuses: nothing of the result may be kept, changed or
 * released. Allocating and freeing each value would be a quarter of a large report's time. */
json_t *parse_line(const char *line, size_t length, json_error_t *);

#endif

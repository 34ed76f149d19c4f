/* Strings for reports and figures, which nobody frees: all live until text_release. */
#ifndef DRIVER_BASE_SCRATCH_H
#define DRIVER_BASE_SCRATCH_H

#include "driver/base/list.h"

/* What printf would print. */
const char *text(const char *pattern, ...) PRINTF_LIKE(1);

/* Joins the list and empties it. */
const char *text_join(struct list *, const char *separator);
void text_release(void);

/* How many characters UTF-8 text has. */
int text_width(const char *);

/* Lower-case letters, digits, '_', '.' and '-' only, and short: safe in a file name or a URL. */
const char *slug(const char *);

/* Control characters become spaces. */
const char *one_line(const char *);

#endif

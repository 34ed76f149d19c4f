/* What to say about a name that is not among the valid ones. */
#ifndef DRIVER_BASE_NAMES_H
#define DRIVER_BASE_NAMES_H

#include "driver/base/list.h"

/* The choice that the fewest edits lead to, ignoring case; NULL if there are no choices. */
const char *nearest_name(const char *name, const struct list *choices);

/* Unless `name` is among the choices, dies with
   "<where>: unknown <kind> '<name>'; did you mean '<nearest>'? Choose from: <choices>".
   `where` may be NULL. Returns the name's place among the choices. */
size_t require_known(const char *where, const char *kind, const char *name,
                     const struct list *choices);

/* The names in a list that commas or blanks separate. Dies unless each is among the choices. */
struct list known_names(const char *where, const char *kind, const char *text,
                        const struct list *choices);

#endif

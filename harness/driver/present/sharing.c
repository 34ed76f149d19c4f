#include "driver/present/present.h"

#define NAME_CHARACTERS LETTERS DIGITS "_.-"

/* Whether a path may start here: not within a name, unless that is a flag such as -I. */
static bool starts_path(const char *text, const char *place) {
  if (place == text || !strchr(NAME_CHARACTERS, place[-1]))
    return true;
  return place - text >= 2 && place[-2] == '-' && isupper((unsigned char)place[-1]);
}

/* What follows the user's home folder, if the path starts with it; or NULL. */
static const char *after_own_home(const char *path) {
  const char *home = getenv("HOME");
  size_t length = home ? strlen(home) : 0;
  while (length > 0 && home[length - 1] == '/')
    length--;
  if (length == 0 || strncmp(path, home, length) != 0)
    return NULL;
  return strspn(path + length, NAME_CHARACTERS) == 0 ? path + length : NULL;
}

static const char *after_any_home(const char *path) {
  const char *user = after(path, "/home/");
  return user ? user + strcspn(user, "/'\"" BLANKS) : NULL;
}

/* The shell's quote that is open after the character at `place`: "", "'" or "$'". */
static const char *quote_after(const char *line, const char *place, const char *open) {
  char before = place > line ? place[-1] : ' ';
  if (*place != '\'')
    return open;
  if (*open || before == '\\')
    return "";
  return before == '$' ? "$'" : "'";
}

static const char *without_homes(const char *text, bool is_command) {
  struct list pieces = {0};
  const char *copied = text, *quote = "";
  for (const char *place = text; *place; place++) {
    quote = quote_after(text, place, quote);
    if (*place != '/' || !starts_path(text, place))
      continue;
    const char *rest = after_own_home(place), *instead = "~";
    if (!rest) {
      rest = after_any_home(place);
      instead = "/home/USER";
    } else if (is_command) {
      instead = format("%s\"$HOME\"%s", *quote ? "'" : "", quote);
    }
    if (!rest)
      continue;
    list_add_format(&pieces, "%.*s%s", (int)(place - copied), copied, instead);
    copied = rest;
    place = rest - 1;
  }
  list_add(&pieces, copied);
  return printable(list_join(&pieces, ""));
}

const char *shareable(const char *text) { return without_homes(text, false); }
const char *shareable_command(const char *line) { return without_homes(line, true); }

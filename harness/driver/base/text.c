#include "driver/base/text.h"

#include "driver/base/memory.h"

#include <stdlib.h>
#include <string.h>

bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

bool made_of(const char *text, const char *characters) {
  return *text && !text[strspn(text, characters)];
}

char *trim(char *text) {
  text += strspn(text, BLANKS);
  for (size_t end = strlen(text); end > 0 && strchr(BLANKS, text[end - 1]);)
    text[--end] = '\0';
  return text;
}

static char *shell_word(const char *word) {
  if (made_of(word, LETTERS DIGITS "_-+=/.,:@%"))
    return xstrdup(word);
  char *quoted = xmalloc(4 * strlen(word) + 3), *end = stpcpy(quoted, "'");
  for (; *word; word++)
    end = stpcpy(end, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
  stpcpy(end, "'");
  return quoted;
}

char *shell_line(const struct list *words) {
  struct list quoted = {0};
  for (size_t i = 0; i < words->count; i++) {
    char *word = shell_word(words->items[i]);
    list_add(&quoted, word);
    free(word);
  }
  char *line = list_join(&quoted, " ");
  list_free(&quoted);
  return line;
}

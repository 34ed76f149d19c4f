#include "check/check.h"

#include <fnmatch.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void require_some_kind(const char *where, const char *pattern) {
  struct list kinds = kind_names();
  for (size_t i = 0; i < kinds.count; i++)
    if (fnmatch(pattern, kinds.items[i], 0) == 0)
      return;
  require_known(where, "kind of finding", pattern, &kinds);
}

static void read_lines(struct suppressions *all, const char *path) {
  size_t size;
  char *rest = read_file(path, MAX_FILE_BYTES, &size);
  if (strlen(rest) != size)
    die("%s is not text; save it as UTF-8", path);
  if (after(rest, BYTE_ORDER_MARK))
    rest += strlen(BYTE_ORDER_MARK);
  for (int number = 1; rest; number++) {
    char *line = strsep(&rest, "\n");
    struct list words = list_split(strsep(&line, "#"), BLANKS);
    if (words.count == 0)
      continue;
    const char *where = format("%s:%d", path, number);
    if (words.count != 2)
      die("%s: write a kind of finding and a function, as in `stale ml_pango_*`", where);
    const char *kind = recased(words.items[0], tolower);
    require_some_kind(where, kind);
    *PUSH(all->items, all->count) = (struct suppression){kind, words.items[1]};
  }
}

struct suppressions suppressions_read(const struct request *request) {
  struct suppressions all = {0};
  if (request->suppressions)
    read_lines(&all, request->suppressions);
  struct list ignored = list_split(request->ignore_site ? request->ignore_site : "", BLANKS ",");
  for (size_t i = 0; i < ignored.count; i++)
    *PUSH(all.items, all.count) = (struct suppression){"*", ignored.items[i]};
  return all;
}

const char *suppressions_text(const struct suppressions *all) {
  struct list lines = {0};
  for (size_t i = 0; i < all->count; i++)
    list_add_format(&lines, "%s %s\n", all->items[i].kind, all->items[i].function);
  return list_join(&lines, "");
}

/* Without line tables, a part or a clone of f is called f.cold, f.isra.0 and so on. */
static bool names(const struct suppression *one, const char *function) {
  return fnmatch(one->function, function, 0) == 0 ||
         fnmatch(format("%s.*", one->function), function, 0) == 0;
}

bool suppresses(const struct suppressions *all, const char *kind, const struct source *source) {
  for (; source; source = source->outer)
    for (const struct suppression *one = all->items; one < all->items + all->count; one++)
      if (fnmatch(one->kind, kind, 0) == 0 && names(one, source->function))
        return true;
  return false;
}

/* inih cannot read the released syntax: it reports no empty section, cuts long names, and takes
 * every indented line for a continuation. */
#include "driver/base/base.h"

enum { LONGEST_NAME = 100 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The values of these keys are sentences, and those of the others are lists. */
#define PROSE_KEYS "title", "about", "label", "words"

/* In a section [program], the values of these keys run to the end of their one line. */
#define VERBATIM_KEYS "folder", "build", "run", "stdin", "ignore", "against"

struct entry *section_entry(const struct section *section, const char *key) {
  for (size_t i = 0; i < section->count; i++)
    if (strcasecmp(section->entries[i].key, key) == 0)
      return &section->entries[i];
  return NULL;
}

void section_set(struct section *section, const char *key, const char *value, const char *where) {
  struct entry *entry = section_entry(section, key);
  if (!entry && section->count == MAX_ENTRIES)
    die("%s: more keys in one section than the limit of %d", where, MAX_ENTRIES);
  if (!entry)
    entry = PUSH(section->entries, section->count);
  *entry = (struct entry){recased(key, tolower), value, where};
}

const char *section_subject(const struct section *section, const char *kind) {
  size_t length = strlen(kind);
  bool matches = strncasecmp(section->name, kind, length) == 0 && isblank(section->name[length]);
  return matches ? trim(copy(section->name + length)) : NULL;
}

static bool is_prose(const char *key) {
  struct list keys = LIST(PROSE_KEYS);
  return list_has(&keys, recased(key, tolower));
}

static bool is_verbatim(const struct section *section, const char *key) {
  struct list keys = LIST(VERBATIM_KEYS);
  return strcasecmp(section->name, "program") == 0 && list_has(&keys, recased(key, tolower));
}

/* A comment is ';' or '#' after a blank, but prose may have "#3". */
static bool starts_comment(const char *text, bool prose) {
  if (!strchr(BLANKS, text[0]))
    return false;
  if (text[1] == '#' && prose)
    return strchr(BLANKS, text[2]) != NULL;
  return text[1] == ';' || text[1] == '#';
}

/* Returns the text trimmed. */
static char *without_comment(char *text, bool prose, const char *where) {
  for (char *c = text; *c; c++)
    if (starts_comment(c, prose)) {
      *c = '\0';
      break;
    }
  if (!is_utf8(text))
    die("%s: this is not UTF-8 text; save the file as UTF-8", where);
  return trim(text);
}

static void open_section(struct sections *all, char *line, const char *where) {
  char *header = without_comment(line, false, where), *bracket = strchr(header, ']');
  if (!bracket || bracket[1])
    die("%s: expected [name] alone on its line", where);
  *bracket = '\0';
  const char *name = trim(header + 1);
  if (!*name || strlen(name) > LONGEST_NAME)
    die("%s: a section's name has 1 to %d bytes", where, LONGEST_NAME);
  for (size_t i = 0; i < all->count; i++)
    if (strcasecmp(all->items[i].name, name) == 0)
      die("%s: [%s] was already begun at %s", where, name, all->items[i].where);
  if (all->count == MAX_SECTIONS)
    die("%s: more sections than the limit of %d", where, MAX_SECTIONS);
  *PUSH(all->items, all->count) = (struct section){.name = name, .where = where};
}

/* A value lies in the file's text before its continuation, so it grows in place. */
static void continue_entry(const struct entry *entry, char *line, const char *where) {
  bool prose = is_prose(entry->key);
  const char *more = without_comment(line, prose, where);
  char *end = strchr(entry->value, '\0');
  *end = prose ? ' ' : ',';
  memmove(end + 1, more, strlen(more) + 1);
}

static void read_entry(struct section *section, char *line, bool indented, const char *where) {
  bool has_key = strcspn(line, "=:") < strcspn(line, ";#");
  if (!has_key && indented && section && section->count > 0) {
    const struct entry *last = &section->entries[section->count - 1];
    if (!is_verbatim(section, last->key)) {
      continue_entry(last, line, where);
      return;
    }
  }
  if (!has_key)
    die("%s: expected [section], key = value, or a comment after ; or #", where);
  const char *key = without_comment(strsep(&line, "=:"), false, where);
  if (!section)
    die("%s: '%s' comes before any [section]", where, key);
  if (section_entry(section, key))
    die("%s: '%s' was already set at %s", where, key, section_entry(section, key)->where);
  bool verbatim = is_verbatim(section, key) && is_utf8(line);
  const char *value = verbatim ? trim(line) : without_comment(line, is_prose(key), where);
  section_set(section, key, value, where);
}

/* Text that was copied from a web page has them where spaces seem to be. */
static void replace_no_break_spaces(char *text) {
  char *end = text;
  while (*text) {
    if (after(text, NO_BREAK_SPACE)) {
      *end++ = ' ';
      text += strlen(NO_BREAK_SPACE);
    } else {
      *end++ = *text++;
    }
  }
  *end = '\0';
}

struct sections read_sections(const char *path) {
  size_t size;
  char *rest = read_file(path, MAX_FILE_BYTES, &size);
  if (strlen(rest) != size)
    die("%s: this is not UTF-8 text; save the file as UTF-8", path);
  if (after(rest, BYTE_ORDER_MARK))
    rest += strlen(BYTE_ORDER_MARK);
  replace_no_break_spaces(rest);
  struct sections all = {0};
  for (int number = 1; rest; number++) {
    char *start = strsep(&rest, "\n"), *line = trim(start);
    const char *where = format("%s:%d", path, number);
    if (strchr(line, '\r'))
      die("%s: a carriage return alone; end lines with LF or CRLF", where);
    struct section *current = all.count ? &all.items[all.count - 1] : NULL;
    bool indented = line > start;
    if (*line == '[')
      open_section(&all, line, where);
    else if (*line && *line != ';' && *line != '#')
      read_entry(current, line, indented, where);
  }
  return all;
}

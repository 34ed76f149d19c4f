#include "check/check.h"

static struct sections texts(void) {
  static struct sections sections;
  if (sections.count == 0)
    sections = read_sections(format("%s/tools/checker/texts.ini", home_directory()));
  return sections;
}

struct list kind_names(void) {
  struct list names = LIST(LEAKED);
  for (size_t i = 0; i < texts().count; i++)
    list_add_new(&names, texts().items[i].name);
  return names;
}

const char *kind_text(const char *kind, const char *key) {
  for (size_t i = 0; i < texts().count; i++) {
    const struct section *section = &texts().items[i];
    if (same(section->name, kind) && section_entry(section, key))
      return one_line(section_entry(section, key)->value);
  }
  die("tools/checker/texts.ini has no %s for [%s]", key, kind);
}

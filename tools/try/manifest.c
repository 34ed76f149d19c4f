#include "try/try.h"

#include "project/project.h"

#include <regex.h>
#include <sys/stat.h>

enum { LARGEST_STATUS = 127 };

#define RECORD struct manifest
static const struct shape manifest_shape = {
    SHAPE(FIELD(TEXT, folder), FIELD(TEXT, build), FIELD(TEXT, run), FIELD_AS("stdin", TEXT, input),
          FIELD(TEXT, check), FIELD(TEXT, ignore), FIELD(TEXT, status), FIELD(TEXT, needs),
          FIELD(FLAG, copy), FIELD(TEXT, against), FIELD(TEXT, threshold))};

static bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void require_pattern(const struct entry *entry) {
  regex_t pattern;
  int fault = regcomp(&pattern, entry->value, REG_EXTENDED);
  char reason[200];
  regerror(fault, &pattern, reason, sizeof reason);
  if (fault)
    die("%s: '%s' is not a regular expression: %s", entry->where, entry->value, reason);
  regfree(&pattern);
}

struct manifest *manifest_read(const struct section *section, const char *file_folder) {
  struct manifest *manifest = NEW(struct manifest);
  record_from_section(&manifest_shape, manifest, section);
  if (!*manifest->build || !*manifest->run)
    die("%s: [program] needs `build = COMMAND` and `run = PROGRAM ARGUMENT...`", section->where);
  struct list checks = LIST("output", "status");
  if (*manifest->check)
    require_known(section_entry(section, "check")->where, "check", manifest->check, &checks);
  if (*manifest->ignore)
    require_pattern(section_entry(section, "ignore"));
  if (*manifest->status)
    require_integer(section_entry(section, "status")->where, "status", manifest->status, 0,
                    LARGEST_STATUS);
  threshold_of(manifest->threshold);
  if (*manifest->threshold && !*manifest->against)
    die("%s: the threshold is for a comparison with another build, which --against names",
        section_entry(section, "threshold")->where);
  const char *given = manifest->folder;
  manifest->folder =
      real_path(*given == '/' || *given == '~' ? given : format("%s/%s", file_folder, given));
  if (!manifest->folder)
    die_errno("%s: the folder %s", section->where, given);
  return manifest;
}

/* Text that bash leaves as it is between double quotes, as it reads `input`. */
static const char *bash_unexpanded(const char *text) {
  struct list bytes = {0};
  for (; *text; text++)
    list_add_format(&bytes, "%s%c", strchr("\\\"$`", *text) ? "\\" : "", *text);
  return list_join(&bytes, "");
}

const char *request_input(const struct request *request) {
  if (request->input && !is_file(request->input))
    die("--stdin: %s is not a file that can be read many times", request->input);
  if (request->input || !is_file("/dev/stdin"))
    return request->input;
  const char *path = real_path("/dev/stdin"), *inside = path_below(path, real_path("."));
  return inside ? inside + 1 : path;
}

struct manifest *manifest_of_request(const struct request *request) {
  if (!request->build || request->operands.count == 0)
    die("usage: rootbench try --build 'COMMAND' -- PROGRAM ARGUMENT...");
  struct list words = {0};
  for (size_t i = 0; i < request->operands.count; i++) {
    if (!is_utf8(request->operands.items[i]))
      die("try: the program and its arguments must be UTF-8 text");
    list_add(&words, bash_word(request->operands.items[i]));
  }
  const char *build = request->build, *input = request_input(request);
  const struct pair options[] = {
      {"build", after(bash_word(build), "$") ? format("eval %s", bash_word(build)) : build},
      {"run", list_join(&words, " ")},
      {"stdin", input ? bash_unexpanded(input) : NULL},
      {"check", request->check},
      {"ignore", request->ignore ? format("(%s)", request->ignore) : NULL},
      {"status", request->status},
      {"against", request->against ? one_line(request->against) : NULL},
      {"threshold", request->threshold}};
  struct section section = {.where = "try"};
  for (const struct pair *option = options; option < options + COUNT_OF(options); option++)
    if (option->value)
      section_set(&section, option->key, option->value, format("--%s", option->key));
  return manifest_read(&section, ".");
}

/* A manifest inside its project stays right when the two are moved together. */
static const char *folder_from(const struct manifest *manifest, const char *file_folder) {
  const char *below = after(format("%s/", file_folder), format("%s/", manifest->folder));
  if (!below)
    return manifest->folder;
  struct list steps = list_split(below, "/");
  for (size_t i = 0; i < steps.count; i++)
    steps.items[i] = "..";
  return list_join(&steps, "/");
}

char *manifest_text(const struct manifest *manifest, const char *file_folder) {
  struct manifest shown = *manifest;
  shown.folder = folder_from(manifest, file_folder);
  struct list lines = LIST("[program]\n");
  for (const struct field *field = manifest_shape.fields; field->key; field++) {
    if (field->type != FIELD_TEXT)
      continue;
    const char *text = *(const char **)((char *)&shown + field->offset);
    if (*text)
      list_add_format(&lines, "%s = %s\n", field->key, text);
  }
  return list_join(&lines, "");
}

struct list manifest_settings(const struct manifest *manifest) {
  struct list names = {0};
  const char *text = format("%s %s", manifest->run, manifest->input);
  for (const char *c = strchr(text, '$'); c; c = strchr(c, '$')) {
    c++;
    if (*c == '{')
      c++;
    if (strspn(c, LETTERS "_") > 0)
      list_add_new(&names, format("%.*s", (int)strspn(c, LETTERS DIGITS "_"), c));
  }
  return names;
}

#include "journal/session.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A kind, a function, a kind and so on, each ended by a NUL. */
static char *patterns, *patterns_end;

__attribute__((constructor(102))) static void read_suppressions(void) {
  char path[JOURNAL_PATH];
  int file = open(tool_path(path, SUPPRESSIONS_FILE), O_RDONLY | O_CLOEXEC);
  size_t size = (size_t)lseek(file, 0, SEEK_END);
  char *text = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  close(file);
  if (text == MAP_FAILED) /* as for an empty file */
    return;
  for (char *c = text; c < text + size; c++)
    if (*c == ' ' || *c == '\n')
      *c = '\0';
  patterns = text;
  patterns_end = text + size;
}

bool tool_suppresses(const char *kind, uintptr_t address) {
  enum { LONGEST_NAME = 256 };
  if (patterns == NULL)
    return false;
  /* The compiler names a function's parts and clones f.cold, f.isra.0 and so on. */
  const char *symbol = tool_function_name(address);
  char name[LONGEST_NAME];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(symbol, "."), symbol);
  for (const char *kinds = patterns; *name != '\0' && kinds < patterns_end;) {
    const char *functions = kinds + strlen(kinds) + 1;
    if (fnmatch(kinds, kind, 0) == 0 && fnmatch(functions, name, 0) == 0)
      return true;
    kinds = functions + strlen(functions) + 1;
  }
  return false;
}

/* The executable and its shared objects, as the journal lists them. */
#include "journal/session.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "journal/lock.h"

/* It guards additions to the list. */
static atomic_bool locked;

/* make-runtime gives the runtime's code a section of its own. */
extern const char __start_runtime_text[], __stop_runtime_text[];

bool tool_is_runtime(uintptr_t address) {
  return (uintptr_t)__start_runtime_text <= address && address < (uintptr_t)__stop_runtime_text;
}

/* The names that an object defines and uses are all in one table. */
static bool has_name_with(const struct dl_phdr_info *object, const char *text) {
  uintptr_t names = 0, length = 0;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++) {
    if (part->p_type != PT_DYNAMIC)
      continue;
    for (const ElfW(Dyn) *entry = (void *)(object->dlpi_addr + part->p_vaddr);
         entry->d_tag != DT_NULL; entry++) {
      if (entry->d_tag == DT_STRTAB)
        names = entry->d_un.d_ptr;
      if (entry->d_tag == DT_STRSZ)
        length = entry->d_un.d_val;
    }
  }
  if (names < object->dlpi_addr) /* the loader has left it as it is in the file */
    names += object->dlpi_addr;
  return length > 0 && memmem((void *)names, length, text, strlen(text)) != NULL;
}

static void find_code(const struct dl_phdr_info *object, struct journal_module *module) {
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++)
    if (part->p_type == PT_LOAD && part->p_flags & PF_X) {
      if (module->start == 0)
        module->start = object->dlpi_addr + part->p_vaddr;
      module->end = object->dlpi_addr + part->p_vaddr + part->p_memsz;
    }
}

/* A test may remove what it has built before the driver reads it. Returns whether the build made
 * the file. */
static bool find_file(const char *name, struct journal_module *module) {
  char path[PATH_MAX], kept[JOURNAL_PATH], number[JOURNAL_NAME];
  struct stat file, older;
  if (realpath(name, path) == NULL || stat(path, &file) != 0)
    return false;
  snprintf(module->name, sizeof module->name, "%.*s", JOURNAL_NAME - 1, basename(path));
  snprintf(module->path, sizeof module->path, "%.*s", JOURNAL_PATH - 1, path);
  if (stat(tool_path(kept, SUPPRESSIONS_FILE), &older) != 0 || file.st_mtime < older.st_mtime)
    return false;
  snprintf(number, sizeof number, "%jx-%jx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
  if (link(path, tool_path(kept, number)) == 0 || errno == EEXIST)
    memcpy(module->path, kept, sizeof kept);
  return true;
}

static bool is_listed(const struct journal_module *module) {
  uint64_t address = journal_address(tool_journal, module->start);
  return address != 0 && journal_module(tool_journal, address)->start == module->start &&
         journal_module(tool_journal, address)->end == module->end;
}

static void add(const struct dl_phdr_info *object, struct journal_module *module) {
  struct journal *journal = tool_journal;
  if (journal->module_count == JOURNAL_MODULES) {
    journal->remarks[REMARK_LOST_ENTRIES] = true;
    return;
  }
  bool is_executable = journal->module_count == 0;
  bool was_built = find_file(is_executable ? "/proc/self/exe" : object->dlpi_name, module);
  module->is_followed = is_executable || was_built || has_name_with(object, "caml");
  bool has_runtime = (uintptr_t)add - module->start < module->end - module->start;
  if (!has_runtime && has_name_with(object, "boxroot_"))
    journal->remarks[REMARK_SHARED_HANDLES] = true;
  journal->modules[journal->module_count] = *module;
  journal->module_count++;
}

static int note_module(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  struct journal_module module = {.load_address = object->dlpi_addr};
  find_code(object, &module);
  tool_lock(&locked);
  if (module.start != 0 && !is_listed(&module))
    add(object, &module);
  tool_unlock(&locked);
  return 0;
}

void tool_note_modules(void) {
  int error = errno;
  dl_iterate_phdr(note_module, NULL);
  errno = error;
}

uint64_t tool_file_address(uintptr_t address) {
  if (address == 0 || address == UINTPTR_MAX)
    return 0;
  if (journal_address(tool_journal, address) == 0)
    tool_note_modules();
  uint64_t found = journal_address(tool_journal, address);
  return found != 0 && journal_module(tool_journal, found)->is_followed ? found : 0;
}

/* A plugin may end the program as it starts. Some releases have only the first two arguments. */
WRAP(void *, caml_dlopen, char *name, int first_flag, int second_flag) {
  void *handle = __real_caml_dlopen(name, first_flag, second_flag);
  if (handle != NULL)
    tool_note_modules();
  return handle;
}

static void in_child(void) { tool_unlock(&locked); }

__attribute__((constructor(102))) static void follow_forks(void) {
  pthread_atfork(NULL, NULL, in_child);
}

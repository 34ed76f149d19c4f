/* Names a function from its module's own file, since dladdr knows only those that are exported. */
#include "journal/session.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Each stays mapped. Two threads may both map one, which does no harm. */
static const char *file_of(const struct journal_module *module) {
  static const char *_Atomic files[JOURNAL_MODULES];
  size_t number = (size_t)(module - tool_journal->modules);
  if (files[number] == NULL) {
    int error = errno, file = open(module->path, O_RDONLY | O_CLOEXEC);
    files[number] = mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    errno = error;
  }
  return files[number] == MAP_FAILED ? NULL : files[number];
}

static const char *name_in(const char *file, uint64_t offset) {
  const Elf64_Ehdr *header = (const void *)file;
  const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
  for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
    if (table->sh_type != SHT_SYMTAB && table->sh_type != SHT_DYNSYM)
      continue;
    const Elf64_Sym *symbols = (const void *)(file + table->sh_offset);
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
      if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC &&
          offset - symbols[i].st_value < symbols[i].st_size)
        return file + sections[table->sh_link].sh_offset + symbols[i].st_name;
  }
  return "";
}

const char *tool_function_name(uintptr_t address) {
  enum { REMEMBERED = 31 };
  static _Thread_local struct answer {
    uintptr_t address;
    const char *name;
  } answers[REMEMBERED];
  struct answer *answer = &answers[address % REMEMBERED];
  if (answer->address != address || answer->name == NULL) {
    uint64_t found = tool_file_address(address);
    const char *file = found != 0 ? file_of(journal_module(tool_journal, found)) : NULL;
    *answer = (struct answer){address, file != NULL ? name_in(file, journal_offset(found)) : ""};
  }
  return answer->name;
}

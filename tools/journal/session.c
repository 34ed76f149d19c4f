#include "journal/session.h"

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "project/report_path.h"

struct journal *tool_journal;
static uintptr_t load_address, code_start = UINTPTR_MAX, code_end;

void tool_give_up(const char *reason) {
  fprintf(stderr, "rootbench: cannot follow the program: %s\n", reason);
  abort();
}

/* The first object is the executable. */
static int find_code(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  load_address = object->dlpi_addr;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++)
    if (part->p_type == PT_LOAD && part->p_flags & PF_X) {
      code_start = code_start < part->p_vaddr ? code_start : part->p_vaddr;
      code_end = part->p_vaddr + part->p_memsz;
    }
  return 1;
}

uint64_t tool_file_address(uintptr_t address) {
  address -= load_address;
  return code_start <= address && address < code_end ? address : 0;
}

const struct journal_function *profiler_function_at(uint64_t address) {
  const struct journal_function *first = tool_journal->functions;
  for (size_t count = tool_journal->function_count; count > 0;) {
    const struct journal_function *middle = first + count / 2;
    if (address < middle->start) {
      count /= 2;
    } else if (address >= middle->end) {
      first = middle + 1;
      count -= count / 2 + 1;
    } else {
      return middle;
    }
  }
  return NULL;
}

/* The names that an object defines and uses are all in one table. */
static int has_handles(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  uintptr_t names = 0, length = 0;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++)
    if (part->p_type == PT_DYNAMIC && *object->dlpi_name != '\0')
      for (const ElfW(Dyn) *entry = (void *)(object->dlpi_addr + part->p_vaddr);
           entry->d_tag != DT_NULL; entry++) {
        names = entry->d_tag == DT_STRTAB ? entry->d_un.d_ptr : names;
        length = entry->d_tag == DT_STRSZ ? entry->d_un.d_val : length;
      }
  if (names == 0)
    return false;
  names += names < object->dlpi_addr ? object->dlpi_addr : 0; /* the loader may not have */
  return memmem((void *)names, length, "boxroot_", strlen("boxroot_")) != NULL;
}

__attribute__((destructor(102))) static void look_at_shared_objects(void) {
  if (dl_iterate_phdr(has_handles, NULL))
    tool_journal->remarks[REMARK_SHARED_HANDLES] = true;
}

static void count_process(void) { tool_journal->processes++; }

/* With that priority it runs before the program's constructors. */
__attribute__((constructor(101))) static void start_session(void) {
  char path[PATH_MAX];
  int file = open(report_path(path), O_RDWR);
  void *mapped = mmap(NULL, sizeof(struct journal), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED)
    tool_give_up("the file for its report is out of reach");
  close(file);
  tool_journal = mapped;
  dl_iterate_phdr(find_code, NULL);
  look_at_shared_objects();
  atomic_compare_exchange_strong(&tool_journal->process_group, &(int){0}, getpgrp());
  count_process();
  pthread_atfork(NULL, NULL, count_process);
}

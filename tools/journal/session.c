#include "journal/session.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct journal *tool_journal;

/* Not constant, or the compiler would go by its text. */
__attribute__((used)) static char journals_folder[JOURNAL_PATH] = JOURNALS_PLACEHOLDER;

char *tool_path(char path[JOURNAL_PATH], const char *name) {
  if (snprintf(path, JOURNAL_PATH, "%s/%s", journals_folder, name) >= JOURNAL_PATH)
    tool_give_up("the path of its journal is too long");
  return path;
}

void tool_give_up(const char *reason) {
  fprintf(stderr, "rootbench: cannot follow the program: %s\n", reason);
  abort();
}

/* NULL if the folder is out of reach. */
static struct journal *new_journal(void) {
  char path[JOURNAL_PATH];
  int file = mkostemps(tool_path(path, "XXXXXX" JOURNAL_ENDING), strlen(JOURNAL_ENDING), O_CLOEXEC);
  if (file < 0)
    return NULL;
  struct journal *journal = MAP_FAILED;
  if (ftruncate(file, sizeof *journal) == 0)
    journal = mmap(NULL, sizeof *journal, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (journal == MAP_FAILED) {
    unlink(path);
    return NULL;
  }
  journal->pid = getpid();
  return journal;
}

/* Numbers of modules and of sites keep their meaning. A child that can make no file writes in its
 * parent's journal. */
static void in_child(void) {
  int error = errno;
  struct journal *parents = tool_journal, *own = new_journal();
  if (own != NULL) {
    own->module_count = parents->module_count;
    own->site_count = parents->site_count;
    memcpy(own->modules, parents->modules, own->module_count * sizeof *own->modules);
    for (size_t i = 0; i < REMARKS; i++)
      own->remarks[i] = parents->remarks[i];
    tool_journal = own;
    munmap(parents, sizeof *parents);
  }
  errno = error;
}

/* With that priority it runs before the program's constructors, and the second after its
 * destructors. */
__attribute__((constructor(101))) static void start_session(void) {
  tool_journal = new_journal();
  if (tool_journal == NULL)
    tool_give_up("it was linked for a check or a profile that has ended, or whose folder is out of "
                 "its reach; link it again");
  tool_note_modules();
  pthread_atfork(NULL, NULL, in_child);
}

__attribute__((destructor(101))) static void finish_session(void) {
  tool_note_modules();
  tool_journal->has_finished = true;
}

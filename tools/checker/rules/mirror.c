#include "checker/rules/mirror.h"

#include <string.h>
#include <sys/mman.h>

#include "checker/base/poison.h"
#include "checker/base/runtime.h"
#include "journal/table.h"

enum { MOST_MIRRORS = 8 };

static _Thread_local struct mirror {
  char *page, *as_copied;
  uint64_t epoch;
} mirrors[MOST_MIRRORS];
static _Thread_local size_t mirror_count;

static char *true_page(const char *page) { return (char *)checker_flip((uintptr_t)page); }

bool checker_mirror(uintptr_t poisoned) {
  if (mirror_count == MOST_MIRRORS)
    checker_end_mirrors();
  char *page = (char *)(poisoned & -(uintptr_t)PAGE);
  char *mapped = mmap(page, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != page)
    return false;
  char *as_copied = memcpy(tool_reserve(PAGE), true_page(page), PAGE);
  memcpy(page, as_copied, PAGE);
  mirrors[mirror_count++] = (struct mirror){page, as_copied, checker_epoch};
  return true;
}

/* After a collection the true page may hold something else, so the writes are lost. */
void checker_end_mirrors(void) {
  for (; mirror_count > 0; mirror_count--) {
    const struct mirror *mirror = &mirrors[mirror_count - 1];
    for (size_t i = 0; i < PAGE && mirror->epoch == checker_epoch; i++)
      if (mirror->page[i] != mirror->as_copied[i])
        true_page(mirror->page)[i] = mirror->page[i];
    munmap(mirror->page, PAGE);
    munmap(mirror->as_copied, PAGE);
  }
}

/* All that the libraries ask of Linux beyond C11 and POSIX threads. Any thread may call these. */
#ifndef RBX_PLATFORM_H
#define RBX_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Zeros, which cost no memory until they are touched. NULL if memory is short. */
static inline void *rbx_map(size_t size) {
  void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

static inline void rbx_unmap(void *start, size_t size) { munmap(start, size); }

/* Gives a mapping's memory back and keeps its addresses, which read as zero again. */
static inline void rbx_discard(void *start, size_t size) { madvise(start, size, MADV_DONTNEED); }

static inline bool rbx_thread_is_initial(void) { return syscall(SYS_gettid) == getpid(); }

#endif

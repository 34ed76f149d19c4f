/* What the libraries ask of Linux beyond C11, POSIX threads and the loader. For any thread. */
#ifndef RBX_PLATFORM_H
#define RBX_PLATFORM_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Zeros, which cost no memory until they are touched. NULL if memory is short.
 * They are asked for in a terabyte of their own, away from malloc's mappings: OCaml 4 hashes the
 * pages of its heap, and a gap among them makes that table collide. The system may choose another.
 */
static inline void *rbx_map(size_t size) {
  static _Atomic uintptr_t mapped;
  const uintptr_t terabyte = (uintptr_t)1 << 40, region = (uintptr_t)&mapped ^ 16 * terabyte;
  void *hint = (void *)((region & -(uintptr_t)4096) + atomic_fetch_add(&mapped, size) % terabyte);
  void *start = mmap(hint, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

static inline size_t rbx_page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static inline void rbx_unmap(void *start, size_t size) { munmap(start, size); }

/* Gives a mapping's memory back and keeps its addresses, which read as zero again. */
static inline void rbx_discard(void *start, size_t size) { madvise(start, size, MADV_DONTNEED); }

static inline bool rbx_thread_is_initial(void) { return syscall(SYS_gettid) == getpid(); }

#endif

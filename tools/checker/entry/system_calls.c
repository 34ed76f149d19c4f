/* The kernel answers a poisoned pointer with EFAULT, which says nothing of the pointer and fails
 * the test before its other faults. So the commonest calls are made again with the true address. */
#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "checker/base/frame.h"
#include "checker/rules/stale.h"

typedef long libc_function(value, value, value, value, value, value);

struct system_call {
  const char *name;
  const char *arguments; /* a character for each, which is 'p' for a pointer */

  /* The function that would have had the call. A static executable has none, and uses the number.
   */
  libc_function *_Atomic next;
  long number;
};

static void find_next(struct system_call *call) {
  libc_function *found = (libc_function *)dlsym(RTLD_NEXT, call->name);
  if (found != NULL)
    call->next = found;
}

static long try_once(const struct system_call *call, const value words[IN_REGISTERS]) {
  libc_function *next = call->next;
  errno = 0;
  if (next != NULL)
    return next(words[0], words[1], words[2], words[3], words[4], words[5]);
  return syscall(call->number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

static bool mend_pointers(const struct system_call *call, value words[IN_REGISTERS]) {
  bool any = false;
  for (size_t i = 0; call->arguments[i] != '\0'; i++)
    if (call->arguments[i] == 'p')
      any |= checker_refuse_stale_pointer(&words[i], call->name);
  return any;
}

static long make(const struct system_call *call, value words[IN_REGISTERS]) {
  int error = errno;
  for (size_t i = strlen(call->arguments); i < IN_REGISTERS; i++)
    words[i] = 0;
  long result = try_once(call, words);
  if (errno == EFAULT && mend_pointers(call, words))
    result = try_once(call, words);
  if (errno == 0)
    errno = error;
  return result;
}

/* It gives way to a function of the program's own. dlsym is asked at the start, since a signal
 * handler may make the first call. */
#define IN_FRONT_OF_LIBC(symbol, ...)                                                              \
  static struct system_call about_##symbol = {.name = #symbol, __VA_ARGS__};                       \
  __attribute__((constructor(101))) static void find_##symbol(void) {                              \
    find_next(&about_##symbol);                                                                    \
  }                                                                                                \
  libc_function checked_##symbol __asm__(#symbol) __attribute__((weak));                           \
  long checked_##symbol(value a, value b, value c, value d, value e, value f) {                    \
    return make(&about_##symbol, (value[]){a, b, c, d, e, f});                                     \
  }

/* glibc opens the file by a call that nobody can stand in front of. */
#ifdef __GLIBC__
libc_function glibc_fopen __asm__("_IO_fopen");
IN_FRONT_OF_LIBC(fopen, .arguments = "p-", .next = glibc_fopen)
IN_FRONT_OF_LIBC(fopen64, .arguments = "p-", .next = glibc_fopen)
#endif

/* build.mk reads the names from these lines. */
#define SYSTEM_CALL(symbol, its_number, its_arguments)                                             \
  IN_FRONT_OF_LIBC(symbol, .number = (its_number), .arguments = (its_arguments))
SYSTEM_CALL(access, SYS_access, "p-")
SYSTEM_CALL(bind, SYS_bind, "-p-")
SYSTEM_CALL(chdir, SYS_chdir, "p")
SYSTEM_CALL(chmod, SYS_chmod, "p-")
SYSTEM_CALL(connect, SYS_connect, "-p-")
SYSTEM_CALL(link, SYS_link, "pp")
SYSTEM_CALL(lstat, SYS_lstat, "pp")
SYSTEM_CALL(lstat64, SYS_lstat, "pp")
SYSTEM_CALL(mkdir, SYS_mkdir, "p-")
SYSTEM_CALL(open, SYS_open, "p--")
SYSTEM_CALL(open64, SYS_open, "p--")
SYSTEM_CALL(openat, SYS_openat, "-p--")
SYSTEM_CALL(openat64, SYS_openat, "-p--")
SYSTEM_CALL(pread, SYS_pread64, "-p--")
SYSTEM_CALL(pread64, SYS_pread64, "-p--")
SYSTEM_CALL(pwrite, SYS_pwrite64, "-p--")
SYSTEM_CALL(pwrite64, SYS_pwrite64, "-p--")
SYSTEM_CALL(read, SYS_read, "-p-")
SYSTEM_CALL(readlink, SYS_readlink, "pp-")
SYSTEM_CALL(recv, SYS_recvfrom, "-p--")
SYSTEM_CALL(recvfrom, SYS_recvfrom, "-p--p-")
SYSTEM_CALL(rename, SYS_rename, "pp")
SYSTEM_CALL(rmdir, SYS_rmdir, "p")
SYSTEM_CALL(send, SYS_sendto, "-p--")
SYSTEM_CALL(sendto, SYS_sendto, "-p--p-")
SYSTEM_CALL(stat, SYS_stat, "pp")
SYSTEM_CALL(stat64, SYS_stat, "pp")
SYSTEM_CALL(symlink, SYS_symlink, "pp")
SYSTEM_CALL(unlink, SYS_unlink, "p")
SYSTEM_CALL(write, SYS_write, "-p-")

#include "runtime/rival.h"

RBX_INTERNAL_DEFINITION struct rbx_rival rbx_rival;

#if RBX_MAY_HAVE_RIVAL

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* A function that only ocaml-boxroot has, from its release 0.3. */
static const char rivals_mark[] = "bxr_create_slow";

/* Changes once. */
static _Atomic enum rivalry { UNSETTLED, ON_OUR_OWN, GIVING_WAY } rivalry;

/* Its fields are NULL if the address is in no loaded file. */
static Dl_info file_with(const void *address) {
  Dl_info file;
  return address != NULL && dladdr(address, &file) != 0 ? file : (Dl_info){0};
}

static bool is_in_our_file(const void *address) {
  return file_with(address).dli_fbase == file_with(rivals_mark).dli_fbase;
}

static void *symbol_in(void *library, const char *name) {
  void *address = dlsym(library, name);
  if (address == NULL)
    dlerror(); /* or the program would find this error */
  return address;
}

/* The name is made of two parts, so that a namespace leaves it alone. */
#define FUNCTION_IN(library, name) symbol_in(library, "boxroot_" #name)

/* A handle for the shared object with that address, if it is another's and has ocaml-boxroot, and
 * if the loader prefers our functions to its. The handle keeps it loaded. */
static void *open_if_rival(const void *address) {
  Dl_info file = file_with(address);
  if (file.dli_fbase == NULL || is_in_our_file(address) ||
      !is_in_our_file(FUNCTION_IN(RTLD_DEFAULT, status)))
    return NULL;
  void *library = dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (library == NULL) {
    dlerror();
  } else if (file_with(symbol_in(library, rivals_mark)).dli_fbase != file.dli_fbase) {
    dlclose(library);
    library = NULL;
  }
  return library;
}

static void settle_rivalry(enum rivalry outcome, struct rbx_rival functions) {
  static pthread_mutex_t settling = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&settling);
  if (rivalry == UNSETTLED) {
    rbx_rival = functions;
    rivalry = outcome;
  }
  pthread_mutex_unlock(&settling);
}

/* Gives way to the file with that address, if it is a rival and there is still time. */
static bool meet_rival(const void *address) {
  void *library = open_if_rival(address);
  if (library == NULL)
    return false;
    /* POSIX allows this cast, and ISO C does not. */
#define RIVALS(name) (__extension__(__typeof__(&boxroot_##name)) FUNCTION_IN(library, name))
  settle_rivalry(GIVING_WAY,
                 (struct rbx_rival){RIVALS(create), RIVALS(modify), RIVALS(delete), RIVALS(setup),
                                    RIVALS(teardown), RIVALS(status), RIVALS(print_stats)});
  return true;
}

__attribute__((noinline)) static bool look_for_rival(void) {
  if (rivalry == UNSETTLED)
    meet_rival(symbol_in(RTLD_DEFAULT, rivals_mark));
  return rivalry == GIVING_WAY;
}

bool rbx_gives_way(void) { return rivalry != ON_OUR_OWN && look_for_rival(); }

bool rbx_setup_gives_way(void) {
  if (!rbx_gives_way())
    settle_rivalry(ON_OUR_OWN, (struct rbx_rival){0});
  return rivalry == GIVING_WAY;
}

bool rbx_gives_way_to(const void *caller) {
  static const void *_Atomic innocent_caller; /* asking the loader is slow */
  if (rbx_gives_way())
    return true;
  if (caller == innocent_caller || !meet_rival(caller)) {
    innocent_caller = caller;
    return false;
  }
  if (rivalry == GIVING_WAY)
    return true;
  fprintf(stderr,
          "%s has ocaml-boxroot, whose calls would go to the copy of rootbench's library in %s.\n"
          "Load it before that copy's first root is made, or vendor the copy with a NAMESPACE.\n",
          file_with(caller).dli_fname, file_with(rivals_mark).dli_fname);
  exit(EXIT_FAILURE);
}

#endif

/* For unloading.test. Loads a shared object whose dropin maps its memory through this file. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include <caml/mlvalues.h>

void *counted_mmap(void *hint, size_t size, int protection, int flags, int file, off_t offset);
int counted_munmap(void *start, size_t size);
value load_and_unload(value path);

static size_t mapped;

void *counted_mmap(void *hint, size_t size, int protection, int flags, int file, off_t offset) {
  mapped += size;
  return mmap(hint, size, protection, flags, file, offset);
}

int counted_munmap(void *start, size_t size) {
  mapped -= size;
  return munmap(start, size);
}

static void *load(const char *path) {
  void *object = dlopen(path, RTLD_NOW);
  if (object == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    exit(EXIT_FAILURE);
  }
  return object;
}

static void unload(void *object, const char *path) {
  dlclose(object);
  if (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL) {
    fputs("the object stayed loaded\n", stderr);
    exit(EXIT_FAILURE);
  }
}

/* As Dynlink does, from OCaml 5.5, with a plugin that it refuses. */
value load_and_unload(value path) {
  unload(load(String_val(path)), String_val(path));
  return Val_unit;
}

#ifdef HOST
/* The object holds an OCaml program and its runtime. */
int main(int count, char **words) {
  (void)count;
  void *object = load(words[1]);
  void (*start)(char **), (*shut_down)(void);
  *(void **)&start = dlsym(object, "caml_startup_pooled");
  *(void **)&shut_down = dlsym(object, "caml_shutdown");
  start(words);
  size_t in_use = mapped;
  shut_down();
  unload(object, words[1]);
  printf("the table %s, and %zu bytes are left\n", in_use > 0 ? "was used" : "was empty", mapped);
  return 0;
}
#endif

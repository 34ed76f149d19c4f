/* For unloading.test. Loads a shared object whose dropin gets its memory through this file. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include <caml/mlvalues.h>

void *counted_calloc(size_t count, size_t size);
void *counted_realloc(void *block, size_t size);
void counted_free(void *block);
value load_and_unload(value path);
value use_and_close(value path);

static size_t blocks;

void *counted_calloc(size_t count, size_t size) {
  blocks++;
  return calloc(count, size);
}

void *counted_realloc(void *block, size_t size) {
  blocks += block == NULL;
  return realloc(block, size);
}

void counted_free(void *block) {
  blocks -= block != NULL;
  free(block);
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

value use_and_close(value path) {
  void *object = load(String_val(path));
  void (*register_root)(value *), (*remove_root)(value *);
  *(void **)&register_root = dlsym(object, "boxroot_dropin_register");
  *(void **)&remove_root = dlsym(object, "boxroot_dropin_remove");
  register_root(&path);
  remove_root(&path);
  dlclose(object);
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
  size_t in_use = blocks;
  shut_down();
  unload(object, words[1]);
  printf("the table %s, and %zu blocks are left\n", in_use > 0 ? "was used" : "was empty", blocks);
  return 0;
}
#endif

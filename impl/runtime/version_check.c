/* Keeps an installed archive or a vendored copy from a runtime that it was not built for, whose
 * internals lie elsewhere. It relies on no header, since a Rust program includes none. */
#include <stdio.h>
#include <stdlib.h>

#include <caml/version.h>

#ifdef BOXROOT_VENDORED
#define CULPRIT "boxroot.c"
#define REMEDY "Compile it"
#else
#define CULPRIT "this libboxroot archive"
#define REMEDY "Install rootbench"
#endif

#define MISMATCH(linked)                                                                           \
  CULPRIT " was built for OCaml " OCAML_VERSION_STRING ", but is linked with " linked ". " REMEDY  \
          " again with that compiler"

/* Across major versions the link fails. GNU linkers first print this section, if anything refers to
 * the symbol in its name, which only the other major version has. */
#if OCAML_VERSION_MAJOR >= 5
__asm__(".pushsection .gnu.warning.Caml_state\n.string \"" MISMATCH("OCaml 4") "\"\n.popsection");
#else
__asm__(".pushsection .gnu.warning.caml_state\n.string \"" MISMATCH("OCaml 5") "\"\n.popsection");
#endif

/* A runtime does not state its version. So a release is known by a function that it added, in a
 * file that every program links. Oldest first; a later release passes for the last. */
#define RELEASES(X)                                                                                \
  X(4, 12, caml_sys_exit)                                                                          \
  X(4, 13, caml_do_exit)                                                                           \
  X(4, 14, caml_ml_set_buffered)                                                                   \
  X(5, 0, caml_domain_spawn)                                                                       \
  X(5, 1, caml_sys_is_regular_file)                                                                \
  X(5, 2, caml_ml_input_bigarray)                                                                  \
  X(5, 3, caml_ml_domain_index)                                                                    \
  X(5, 4, caml_sys_temp_dir_name)                                                                  \
  X(5, 5, caml_mark_roots_stw)                                                                     \
  X(5, 6, caml_ephe_list_pop)

/* Under names of our own: OCaml's headers, which a vendored copy has read, declare some of them. */
#define DECLARE(major, minor, function)                                                            \
  extern void rbx_mark_of_##major##_##minor(void) __asm__(#function) __attribute__((weak));
RELEASES(DECLARE)

static const struct release {
  int major, minor;
  void (*function)(void); /* NULL if the runtime lacks it */
} releases[] = {
#define RELEASE(major, minor, function) {major, minor, rbx_mark_of_##major##_##minor},
    RELEASES(RELEASE)};

/* OxCaml would pass for a release. Code that was built for it has the fallback, and not this file.
 */
extern void rbx_mark_of_oxcaml(void) __asm__("caml_local_realloc") __attribute__((weak));

/* Before main, since a fast path may come before any setup. */
__attribute__((constructor)) static void require_own_runtime(void) {
  if (rbx_mark_of_oxcaml != NULL) {
    fputs(MISMATCH("OxCaml") "\n", stderr);
    exit(EXIT_FAILURE);
  }
  const struct release *linked = NULL, *own = NULL;
  for (size_t i = 0; i < sizeof releases / sizeof *releases; i++) {
    if (releases[i].function != NULL)
      linked = &releases[i];
    if (releases[i].major * 10000 + releases[i].minor * 100 <= OCAML_VERSION)
      own = &releases[i];
  }
  if (linked != NULL && linked != own) {
    fprintf(stderr, MISMATCH("OCaml %d.%d") "\n", linked->major, linked->minor);
    exit(EXIT_FAILURE);
  }
}

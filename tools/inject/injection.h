/* Puts our code into the programs that a user's own build links. The build runs as it is, with
   variables that lead it to two folders of ours:

     bin/   first on PATH, has the script `compiler` under the name of each C compiler
     lib/   named by OCAMLLIB, is the standard library with a tool in its runtime, if one is set

   What is linked is left where the build puts it, so the build must run in a private copy. */
#ifndef TOOLS_INJECT_INJECTION_H
#define TOOLS_INJECT_INJECTION_H

#include "driver/base/base.h"

struct injection {
  const char *folder, *library;
  struct list environment; /* to be added to the user's */
};

/* `folder` is one of scratch_folder's. `library` is the compiler's standard library,
   and `path` the user's PATH. With `replaces_inlined`, C files that inline a bundled ocaml-boxroot
   are compiled with our header instead. */
struct injection injection_open(const char *folder, const char *library, const char *path,
                                bool replaces_inlined);

/* Words for the C compiler, before and after the build's own, in the link of an OCaml executable.
   "@FILE" stands for that file's lines. A --defsym of a boxroot_ name also serves each namespace of
   vendored files, and the link fails if a --defsym did not take effect. */
struct addition {
  /* For `grep -E`, on nm's lines for the boxroot_ and bxr_ names that it has. NULL: always. */
  const char *when;
  struct list first, last;
};

/* From now on a link gets the first of these that applies, and none that was given before. */
void injection_add(const struct injection *, const struct addition *, size_t count);

/* Programs get the archives that make-runtime left in that folder, in place of the compiler's, and
   write their journals into `journals`. C files that can see OCaml's headers get each group of
   flags that their compiler accepts. */
void injection_set_runtime(struct injection *, const char *archives, const char *journals,
                           struct list flags);

/* C files that can see OCaml's headers search that folder before any other. */
void injection_set_headers(const struct injection *, const char *folder);

/* With a runtime set, this folder gets a link to each object and archive that the build makes and
   then links, since it may remove them. */
const char *injection_inputs(const struct injection *);

#endif

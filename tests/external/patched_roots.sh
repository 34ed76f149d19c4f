# shellcheck shell=bash
# make_patched_roots FOLDER: an outside strategy that is the runtime's own global roots, with a macro.
make_patched_roots() {
  local runtime
  runtime=$(ocamlopt -where)/libasmrun.a
  mkdir "$1"
  ar p "$runtime" "$(ar t "$runtime" | grep '^globroots\.')" >"$1/globroots.o"
  cat >"$1/patch.c" <<'END'
#include <stdlib.h>
#ifndef END_WITH
#define END_WITH 0
#endif
__attribute__((constructor)) static void start(void) {
  if (END_WITH)
    exit(END_WITH);
}
END
}

#include "boxroot.h"

#include <caml/memory.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST = 10000 };

static value globals[MOST];
static boxroot boxes[MOST];

value keep_global(value index, value v) {
  globals[Long_val(index)] = v;
  caml_register_global_root(&globals[Long_val(index)]);
  return Val_unit;
}

value keep_boxed(value index, value v) {
  boxes[Long_val(index)] = boxroot_create(v);
  return Val_unit;
}

value read_global(value index) { return globals[Long_val(index)]; }
value read_boxed(value index) { return boxroot_get(boxes[Long_val(index)]); }

extern long bundled_roots;
value is_bundled(value unit) { return Val_bool(bundled_roots > 0); }

/* True in the child. */
value fork_and_wait(value unit) {
  pid_t child = fork();
  if (child > 0)
    waitpid(child, NULL, 0);
  return Val_bool(child == 0);
}

/* As a daemon does. The file `own` then has every low descriptor. */
value start_afresh(value unit) {
  clearenv();
  for (int descriptor = 3; descriptor < 30; descriptor++) {
    close(descriptor);
    open("own", O_RDWR | O_CREAT, 0666);
  }
  return Val_unit;
}

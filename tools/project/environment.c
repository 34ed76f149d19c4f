#include "project/project.h"

/* What our own makefiles and compilers would take from the environment. */
#define OBEYED                                                                                     \
  "BUILD_DIR", "JOBS", "V", "WERROR", "SANITIZE", "HOST_CC", "IMPL", "MAKEFILES", "GNUMAKEFLAGS",  \
      "OCAMLPARAM"

/* Changes that turn our environment into the user's, as in struct process. */
static struct list set_apart;

void environment_set_apart(void) {
  for (const char **name = LIST(OBEYED).items; *name; name++) {
    if (getenv(*name))
      list_add_format(&set_apart, "%s=%s", *name, getenv(*name));
    unsetenv(*name);
  }
}

void environment_leave_make(void) {
  struct list names = LIST(OBEYED, "MAKEFLAGS", "MFLAGS", "MAKELEVEL", "OCAML");
  list_remove(&names, "OCAMLPARAM");
  list_extend(&set_apart, &names);
}

const char *environment_value(const struct list *environment, const char *name) {
  const char *prefix = format("%s=", name), *value = NULL;
  for (size_t i = 0; i < environment->count; i++)
    if (after(environment->items[i], prefix))
      value = after(environment->items[i], prefix);
  return value;
}

static struct list with_compiler(const char *compiler) {
  struct process process = {
      .argv = LIST(format("%s/scripts/with-ocaml", home_directory()), "env", "-0", "--unset=OCAML"),
      .environment = LIST(format("OCAML=%s", compiler)),
      .show_errors = true};
  struct outcome listed = process_run(process);
  if (!outcome_ok(&listed))
    die("cannot use the compiler %s", compiler);
  struct list variables = list_of_nul_ended(listed.output, listed.output_size);
  if (getenv("OCAML"))
    list_add_format(&variables, "OCAML=%s", getenv("OCAML"));
  return variables;
}

struct list environment_of_user(const char *compiler) {
  struct list variables =
      *compiler ? with_compiler(compiler) : list_of((const char *const *)environ);
  list_extend(&variables, &set_apart);
  return variables;
}

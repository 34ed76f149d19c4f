/* Runs the OCaml program before main, as a library written in OCaml may. */
#include <caml/callback.h>

__attribute__((constructor)) static void start(void) { caml_startup((char *[]){"program", NULL}); }

int main(void) { return 0; }

# Workers are domains on OCaml 5, and threads on OCaml 4. ROOTS has the flags of a root library.
OCAMLOPT = ocamlopt -g -ccopt -g -I +unix -I +threads unix.cmxa threads.cmxa

globals: worker.ml globals.ml stubs.c
	$(OCAMLOPT) $^ $(ROOTS) -o $@

handles: worker.ml handles.ml handle_stubs.c
	$(OCAMLOPT) $^ $(ROOTS) -o $@

# As C++ and Rust programs are made: the runtime, the OCaml code and its stubs are one object.
embedded: embedded.ml stubs.c
	ocamlopt -output-complete-obj $^ -o whole.o
	echo '#include <caml/callback.h>' >start.c
	echo 'int main(int count, char **words) { caml_startup(words); caml_shutdown(); }' >>start.c
	$(CC) -I"$$(ocamlopt -where)" start.c whole.o \
	  $(shell ocamlopt -config-var native_c_libraries) -pthread -o $@

worker.ml:
ifeq ($(firstword $(subst ., ,$(shell ocamlopt -version))),4)
	echo 'let spawn work = Thread.create work () and join = Thread.join' >$@
else
	echo 'include Domain' >$@
endif

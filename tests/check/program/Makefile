# ROOTS has the flags of an implementation of boxroot.h. Workers are domains on OCaml 5.
OCAMLOPT = ocamlopt -g -ccopt -g -I +unix -I +threads -I +str unix.cmxa threads.cmxa str.cmxa

main: worker.ml faulty.ml sound.ml main.ml faulty_stubs.c sound_stubs.c
	$(OCAMLOPT) $^ $(ROOTS) -o $@

worker.ml:
ifeq ($(firstword $(subst ., ,$(shell ocamlopt -version))),4)
	echo 'let spawn work = Thread.create work () and join = Thread.join' >$@
else
	echo 'include Domain' >$@
endif

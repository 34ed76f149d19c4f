OCAMLOPT = ocamlopt -g -I +unix -I +threads unix.cmxa threads.cmxa

main: busy.ml main.ml stubs.c
	$(OCAMLOPT) $^ -o $@

# Runs a function for good, in another domain if there are any.
busy.ml:
ifeq ($(firstword $(subst ., ,$(shell ocamlopt -version))),4)
	echo 'let start work = ignore (Thread.create work ())' >$@
else
	echo 'let start work = ignore (Domain.spawn work)' >$@
endif

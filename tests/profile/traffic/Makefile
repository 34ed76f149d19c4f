traffic: stubs.c traffic.ml
	ocamlopt -g -I +unix -I +threads unix.cmxa threads.cmxa $^ -o $@

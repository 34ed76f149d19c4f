main: main.cmx stubs.o bundled.o
	ocamlopt $^ -o $@

%.cmx: %.ml
	ocamlopt -c $<

%.o: %.c
	ocamlopt -ccopt -O2 -c $<

main: main.cmx stubs.o bundled.o
	ocamlopt $^ $(LINK) -o $@

%.cmx: %.ml
	ocamlopt -c $<

%.o: %.c
	ocamlopt -ccopt -O2 -c $<

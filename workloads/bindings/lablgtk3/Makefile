handlers: handlers.ml
	ocamlfind ocamlopt -g -package lablgtk3 -linkpkg $< -o $@

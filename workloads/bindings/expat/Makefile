documents: documents.ml
	ocamlfind ocamlopt -g -package expat -linkpkg $< -o $@

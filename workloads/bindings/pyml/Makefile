capsules: capsules.ml
	ocamlfind ocamlopt -g -package pyml -linkpkg $< -o $@

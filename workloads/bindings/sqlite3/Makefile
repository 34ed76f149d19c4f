groups: groups.ml
	ocamlfind ocamlopt -g -package sqlite3 -linkpkg $< -o $@

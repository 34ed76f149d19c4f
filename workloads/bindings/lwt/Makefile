echo: echo.ml
	ocamlfind ocamlopt -g -thread -package lwt.unix -linkpkg $< -o $@

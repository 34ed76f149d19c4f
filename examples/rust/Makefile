# A Rust program that embeds the OCaml runtime: make run [STRATEGY=boxroot]

STRATEGY ?= cardroot
RUSTFLAGS ?= -O

.PHONY: run
run: _build/$(STRATEGY)/main
	@$<

# This archive holds the runtime too.
_build/libocaml.a: cells.ml
	mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && ocamlopt -output-complete-obj $< -o ocaml.o && ar rcs $(@F) ocaml.o

_build/%/main: main.rs boxroot.rs _build/libocaml.a
	pkg-config --print-errors --exists boxroot_$*
	mkdir -p $(@D)
	rustc --edition 2021 $(RUSTFLAGS) $< $$(pkg-config --libs boxroot_$*) -L _build -l static=ocaml \
	  $$(ocamlopt -config-var native_c_libraries | grep -o -E -e '-[lL][^ ]+') -o $@

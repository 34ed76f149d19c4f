# A C++ program that embeds the OCaml runtime: make run [STRATEGY=boxroot]

STRATEGY ?= cardroot
CXXFLAGS ?= -O2 -Wall -Wextra

.PHONY: run
run: _build/$(STRATEGY)/main
	@$<

# This object holds the runtime too.
_build/ocaml.o: words.ml
	mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && ocamlopt -output-complete-obj $< -o $(@F)

_build/%/main: main.cpp _build/ocaml.o
	pkg-config --print-errors --exists boxroot_$*
	mkdir -p $(@D)
	$(CXX) -std=c++17 $(CXXFLAGS) $^ $$(pkg-config --cflags --libs boxroot_$*) \
	  $$(ocamlopt -config-var native_c_libraries) -o $@

# The scenarios of the five global-root functions, on the conformance suite's support and runner:
# bin/global_roots/dropin, the same with the runtime's own functions, and one for each mutant.

slots := tests/dropin
slots_out := $(OCAML_OUT)/global_roots
slots_bin := $(OUT)/bin/global_roots
slots_before_threads := $(filter $(suite)/support/%,$(suite_before_threads)) \
  $(addprefix $(slots)/,slot.ml meaning.ml sloppy.ml removals.ml marking.ml waiting.ml)
slots_after_threads := $(slots)/sharing.ml $(suite)/support/runner.ml

$(slots_out)/%/suite.o: suite_before_threads := $(slots_before_threads)
$(slots_out)/%/suite.o: suite_after_threads := $(slots_after_threads)
$(slots_out)/native/suite.o: $(slots_before_threads) $(slots_after_threads) $(CONFIGURATION)
	$(call compile_suite,ocamlopt,cmxa)
$(slots_out)/bytecode/suite.o: $(slots_before_threads) $(slots_after_threads) $(CONFIGURATION)
	$(call compile_suite,ocamlc,cma)

$(OUT)/obj/$(slots)/%.o: CFLAGS += -fno-lto

# It is linked without dropin's flags, as a library of the system would be.
$(slots_bin)/libshared_calls.so: $(slots)/shared_calls.c $(slots)/shared_calls.h $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(CC) $(C_LANGUAGE) $(C_WARNINGS) $(CPPFLAGS) -fPIC -shared -Wl,-soname,$(@F) $< -o $@

slots_objects := $(addprefix $(OUT)/obj/$(slots)/,slots.o ocaml5_held_scan.o ocaml5_held_call.o) \
  $(OUT)/obj/conformance/dropin.o $(suite_plain_stubs) $(slots_bin)/libshared_calls.so

# $1 is the runtime's libraries, and any flags.
link_slots = $(Q)$(CC) $(CFLAGS) -fno-lto $(LDFLAGS) $^ -L$(OCAML_LIB) $1 -ljansson $(LDLIBS) \
  -Wl,-rpath,'$$ORIGIN' -o $@
slots_native = $(call suite_native,$(suite_runtime))

$(slots_bin)/dropin: $(slots_out)/native/suite.o $(slots_objects) $(dropin.beside)
	$(call link_slots,$(dropin.link_flags) $(slots_native))
$(slots_bin)/dropin_bytecode: $(slots_out)/bytecode/suite.o $(slots_objects) $(dropin.beside)
	$(call link_slots,$(dropin.link_flags) $(suite_bytecode))
$(slots_bin)/runtime: $(slots_out)/native/suite.o $(slots_objects) $(dropin.beside)
	$(call link_slots,$(slots_native))

# A mutant is all of impl/dropin in one file, after a sed script, which must change it.
$(OUT)/obj/$(slots)/whole.c: $(wildcard impl/dropin/*.[ch] impl/runtime/global_roots*.h)
	@mkdir -p $(@D)
	$(Q)cat impl/runtime/global_roots.h impl/runtime/global_roots_hook.h impl/runtime/global_roots_guards.h \
	  $(patsubst %,impl/dropin/%.h,lock set mirrors table minor_scan major_scan dropin) impl/dropin/*.c | \
	  grep -v '^#include "\(dropin/\|runtime/global_roots\)' >$@
$(OUT)/obj/$(slots)/mutants/%.c: $(slots)/mutants/%.sed $(OUT)/obj/$(slots)/whole.c
	@mkdir -p $(@D)
	$(Q)sed -f $^ >$@ && ! cmp -s $@ $(lastword $^)
$(OUT)/obj/$(slots)/mutants/%.o: $(OUT)/obj/$(slots)/mutants/%.c $(CONFIGURATION)
	$(Q)$(COMPILE_C) $(IMPL_CPPFLAGS) -w -O0
$(slots_bin)/mutant_%: $(slots_out)/native/suite.o $(slots_objects) $(OUT)/obj/$(slots)/mutants/%.o
	$(call link_slots,$(dropin.link_flags) $(slots_native))

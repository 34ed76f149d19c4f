# The conformance suite: bin/conformance/<strategy>, and beside it the same program in bytecode and
# with the debug runtime, which some scenarios run.

suite := tests/conformance
suite_out := $(OCAML_OUT)/conformance

# A compiler may be configured without it.
has_debug_runtime := $(wildcard $(OCAML_LIB)/libasmrund.a)
suite_runtime := $(if $(has_debug_runtime),$(RUNTIME_VARIANT))

# In the order of linking, which decides whether a scenario finds systhreads started.
suite_before_threads := \
  $(addprefix $(suite)/support/,options.ml domains.mli ocaml$(OCAML_MAJOR)/domains.ml stats.ml \
    skips.ml scenario.ml value.ml heap.ml root.ml batch.ml owner.ml removal.ml model.ml \
    exchange.ml parallel.ml crowd.ml continuation.mli ocaml$(OCAML_MAJOR)/continuation.ml \
    kind.ml specimen.ml) \
  $(addprefix $(suite)/scenarios/,plain.ml marking.ml finalisers.ml unlocked.ml domain_roots.ml \
    marking_domains.ml marking_crowds.ml marking_costs.ml large_blocks.ml kinds.ml lazy_values.ml \
    handover.ml faults.ml lifecycle.ml shutdown.ml zeros.ml counters.ml census.ml misuse.ml \
    before_systhreads.ml)
suite_after_threads := $(addprefix $(suite)/scenarios/,systhreads.ml kinds_threads.ml) \
  $(suite)/support/runner.ml

# $1 is the compiler and $2 the suffix of its libraries.
define compile_suite
@rm -rf $(@D) && mkdir -p $(@D) && cp $(suite_before_threads) $(suite_after_threads) $(@D)
$(Q)cd $(@D) && $1 $(OCAMLFLAGS) -I +unix -I +threads -output-obj -o $(@F) \
  unix.$2 $(notdir $(suite_before_threads)) threads.$2 $(notdir $(suite_after_threads))
endef

$(suite_out)/native/suite.o: $(suite_before_threads) $(suite_after_threads) $(CONFIGURATION)
	$(call compile_suite,ocamlopt,cmxa)

$(suite_out)/bytecode/suite.o: $(suite_before_threads) $(suite_after_threads) $(CONFIGURATION)
	$(call compile_suite,ocamlc,cma)

# Stubs that call no strategy are kept from the sanitizers, which cannot follow the collector.
suite_plain_stubs := $(patsubst %,$(OUT)/obj/$(suite)/stubs/%.o,allocator build process values \
  ocaml$(OCAML_MAJOR)_marking)
$(suite_plain_stubs): CFLAGS += -fno-lto -fno-sanitize=all
$(OUT)/obj/$(suite)/stubs/build.o: CPPFLAGS += $(if $(has_debug_runtime),-DHAS_DEBUG_RUNTIME=1)
suite_stubs := $(patsubst %,$(OUT)/obj/$(suite)/stubs/%.o,batches owners references roots \
  shutdown stats)

# The strategy and the stubs that call it become machine code here, once for all three programs.
# Renaming its allocators only then leaves LTO nothing to undo, and spares the runtime's calls.
# What stands in for a part of the runtime (<name>.beside) is spared too, and joins the last link.
suite_strategy = $(if $($*.beside),$(call objects_of,$*) $(core_objects),$(lastword $^))
# In the vendored dropin that part is in the same object, where it alone calls calloc and realloc.
suite_allocators = malloc aligned_alloc posix_memalign mmap mmap64 \
  $(if $(filter dropin_vendored,$*),,calloc realloc)
# An outside header may lack what the suite's stubs call, so they keep ours.
suite_stubs_for = $(call stubs_for,$(filter $(VENDORED_STRATEGIES),$1),$(suite_stubs))
$(OUT)/obj/conformance/%.o: $$(call suite_stubs_for,$$*) $(OUT)/lib/libboxroot_%.a
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) -r -nostdlib -flinker-output=nolto-rel $(filter %.o,$^) $(suite_strategy) -o $@
	$(Q)$(foreach name,$(suite_allocators),objcopy --redefine-sym $(name)=fallible_$(name:64=) $@ &&) :

# $1 is the runtime's libraries.
define link_suite
@mkdir -p $(@D)
$(Q)$(CC) $(CFLAGS) -fno-lto $(LDFLAGS) $^ $($*.beside) $($*.link_flags) -L$(OCAML_LIB) $1 \
  -ljansson $(LDLIBS) -o $@
endef
suite_objects := $(OUT)/obj/conformance/%.o $(suite_plain_stubs)
suite_native = -lthreadsnat -lunix$(if $(filter 4,$(OCAML_MAJOR)),,nat) -lasmrun$1
suite_bytecode = -lthreads -lunix$(if $(filter 4,$(OCAML_MAJOR)),,byt) \
  -lcamlrun$(suite_runtime) $(shell ocamlc -config-var bytecomp_c_libraries)

suite_strategies := $(STRATEGIES) $(TEST_STRATEGIES) $(VENDORED_STRATEGIES) $(EXTERNAL_STRATEGIES)
suite_programs := $(addprefix $(OUT)/bin/conformance/,$(suite_strategies))

$(suite_programs:=.bytecode): $(OUT)/bin/conformance/%.bytecode: \
    $(suite_out)/bytecode/suite.o $(suite_objects)
	$(call link_suite,$(suite_bytecode))

$(suite_programs:=.debug_runtime): $(OUT)/bin/conformance/%.debug_runtime: \
    $(suite_out)/native/suite.o $(suite_objects)
	$(call link_suite,$(call suite_native,d))

$(suite_programs): $(OUT)/bin/conformance/%: $(suite_out)/native/suite.o $(suite_objects) \
    | $(OUT)/bin/conformance/%.bytecode \
    $(if $(has_debug_runtime),$(OUT)/bin/conformance/%.debug_runtime)
	$(call link_suite,$(call suite_native,$(suite_runtime)))

checked = $(or $(IMPL),$(EXTERNAL_STRATEGIES),$(STRATEGIES))
checked_programs = $(call must_be_among,strategy,$(checked),$(suite_strategies)) \
  $(addprefix $(OUT)/bin/conformance/,$(checked))
suite_option = $(if $($2),--$1 $(call quoted,$2))
suite_arguments = $(call suite_option,scale,SCALE) $(call suite_option,timeout,TIMEOUT) \
  $(foreach scenario,$(SCENARIOS),$(call quoted,scenario))

.PHONY: check soak
ifneq ($(filter check soak,$(MAKECMDGOALS)),)
check soak: $(checked_programs)
endif

check:
ifneq ($(suite_runtime),$(RUNTIME_VARIANT))
	@echo 'This compiler has no debug runtime: VARIANT=$(VARIANT) runs on the plain one.' >&2
endif
	@$(UNLOCK); status=0; for program in $^; do \
	  $$program $(call suite_option,seed,SEED) $(suite_arguments) || status=1; \
	done; exit $$status

DURATION ?= 60
soak:
	@$(UNLOCK); $(suite)/soak $(call quoted,DURATION) $^ -- $(suite_arguments)

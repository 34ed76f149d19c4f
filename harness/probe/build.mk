# The program of each workload and strategy, $(OUT)/bin/<workload>/<strategy>.
#
# A workload is a folder of workloads/ with a main.ml, and any other .ml, .mli and .c files. Its
# workload.mk, if it has one, may set
#   <name>.parallel := yes     to use the module Parallel, and so systhreads on OCaml 4
#   <name>.sources := FILES    to compile files of another folder too

probe := harness/probe
WORKLOADS := $(sort $(patsubst workloads/%/main.ml,%,$(wildcard workloads/*/main.ml)))
BASELINES := ocaml ocaml_ref gc local
probe_strategies := $(STRATEGIES) $(TEST_STRATEGIES) $(EXTERNAL_STRATEGIES)
include $(wildcard workloads/*/workload.mk)

percent := %

# Names of the parts of a stem "workload/other".
stem_workload = $(patsubst %/,%,$(dir $*))
stem_other = $(notdir $*)
workload_files = $(filter $1,$(wildcard workloads/$(stem_workload)/*) $($(stem_workload).sources))
if_parallel = $(if $($(stem_workload).parallel),$1)

other_runtime := $(if $(filter 4,$(OCAML_MAJOR)),ocaml5,ocaml4)
for_this_runtime = $(foreach file,$1,$(if $(findstring /$(other_runtime),$(file)),,$(file)))

## OCaml, which all variants share. Each step copies its sources to a folder of its own.

library_out := $(OCAML_OUT)/probe
probe_ocamlopt = cd $(@D) && ocamlopt $(OCAMLFLAGS) -I $(abspath $(library_out)/library)
fresh_folder = @rm -rf $(@D) && mkdir -p $(@D) && cp $1 $(@D)
threads_flags := $(if $(filter 4,$(OCAML_MAJOR)),-I +threads)

# In a library's folder, ocaml4_name.ml or ocaml5_name.ml becomes name.ml.
define compile_library
$(call fresh_folder,$(call for_this_runtime,$(filter $(probe)/%,$^)))
@cd $(@D) && for file in ocaml?_*.ml; do mv $$file $${file#*_}; done
$(Q)$(probe_ocamlopt) $(threads_flags) -a -o $(@F) $$(ocamldep -sort *.mli *.ml)
endef

$(library_out)/library/harness.cmxa: $(wildcard $(probe)/ocaml/*) $(CONFIGURATION)
	$(compile_library)

$(library_out)/parallel/parallel.cmxa: $(wildcard $(probe)/parallel/*) \
    $(library_out)/library/harness.cmxa
	$(compile_library)

$(library_out)/roots/%/root.cmx: $(probe)/roots/%.ml $(probe)/roots/root.mli $(CONFIGURATION)
	$(call fresh_folder,$(probe)/roots/root.mli) && cp $< $(@D)/root.ml
	$(Q)cd $(@D) && ocamlopt $(OCAMLFLAGS) -c root.mli root.ml

# A workload is compiled once for all strategies, as "linked", and once for each other Root.
$(OCAML_OUT)/workloads/%/workload_code.o: $$(call workload_files,$$(percent).ml $$(percent).mli) \
    $(library_out)/library/harness.cmxa $(library_out)/roots/$$(stem_other)/root.cmx \
    $$(call if_parallel,$(library_out)/parallel/parallel.cmxa)
	$(call fresh_folder,$(filter %.ml %.mli,$^))
	$(Q)$(probe_ocamlopt) -output-obj -o $(@F) \
	  $(addprefix -I ,$(abspath $(dir $(filter %.cmx %.cmxa,$^)))) \
	  $(call if_parallel,$(if $(threads_flags),$(threads_flags) unix.cmxa threads.cmxa)) \
	  $(notdir $(filter %.cmx %.cmxa,$^)) $$(ocamldep -sort $(notdir $(filter %.ml %.mli,$^)))

## C that is never on a timed path. It is compiled without LTO, which keeps links short, and once
## for all the variants that differ only in LTO and counters.

support_out := $(if $(filter lto call probe stats,$(VARIANT)),$(OCAML_OUT),$(OUT))/probe/c
support_flags := $(filter-out -flto% -DRBX_%,$(CFLAGS)) $(C_WARNINGS) $(CPPFLAGS) -Iharness -MMD -MP

instrument_sources := $(wildcard $(probe)/instrument/*.c) harness/histogram/histogram.c
support_sources := $(call for_this_runtime,$(filter-out %/timed.c,$(wildcard $(probe)/*.c)) \
  $(if $(INSTRUMENTED),$(instrument_sources),$(probe)/timed.c))
support_objects := $(support_sources:%.c=$(support_out)/%.o)

# Callbacks and externals have the parameters that their caller gives them.
$(support_out)/%.o: %.c $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(CC) $(support_flags) -Wno-unused-parameter -c $< -o $@

$(support_out)/baselines/%.o: $(probe)/roots/baseline.c $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(CC) $(support_flags) -Wno-unused-parameter '-DRBX_NAME="$*"' -c $< -o $@

-include $(shell find $(support_out) -name '*.d' 2>/dev/null)

## Programs.

$(OUT)/obj/$(probe)/%.o: CPPFLAGS += -Iharness
$(OUT)/obj/workloads/%.o: CPPFLAGS += -Iharness

is_baseline = $(filter $(BASELINES),$(stem_other))
root_module = $(if $(is_baseline),$(patsubst local,ocaml,$(stem_other)),linked)
workload_stubs = $(patsubst %.c,$(OUT)/obj/%.o,$(call workload_files,%.c))
baseline_objects = $(support_out)/baselines/$(stem_other).o \
  $(if $(filter gc,$(stem_other)),$(OUT)/obj/$(probe)/roots/gc_stubs.o)
strategy_objects = $(OUT)/obj/$(probe)/roots/linked_stubs.o $(OUT)/lib/libboxroot_$(stem_other).a
runtime_libraries = $(call if_parallel,$(if $(threads_flags),-lthreadsnat -lunix)) \
  $(if $(INSTRUMENTED),$(if $(threads_flags),,-lcamlruntime_eventsnat)) -lasmrun$(RUNTIME_VARIANT)

workload_programs := $(foreach workload,$(WORKLOADS), \
  $(addprefix $(OUT)/bin/$(workload)/,$(probe_strategies) $(BASELINES)))

$(workload_programs): $(OUT)/bin/%: \
    $(OCAML_OUT)/workloads/$$(stem_workload)/$$(root_module)/workload_code.o \
    $$(workload_stubs) $(support_objects) \
    $$(if $$(is_baseline),$$(baseline_objects),$$(strategy_objects))
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ -L$(OCAML_LIB) $(runtime_libraries) -ljansson $(LDLIBS) -o $@

# For `make run`.
.PHONY: run
ifneq ($(filter run,$(MAKECMDGOALS)),)
override IMPL := $(or $(IMPL),boxroot)
override WORKLOAD := $(or $(WORKLOAD),permutations)
$(call must_be_among,workload,$(WORKLOAD),$(WORKLOADS))
$(call must_be_among,strategy,$(IMPL),$(probe_strategies) $(BASELINES))
$(if $(word 3,$(IMPL) $(WORKLOAD)),$(error make run takes one strategy and one workload))
run: $(OUT)/bin/$(WORKLOAD)/$(IMPL)
	@$< $(value ARGS) $(if $(filter json,$(FORMAT)),--json)
endif

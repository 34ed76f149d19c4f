# The program of each workload and strategy, $(OUT)/bin/<workload>/<strategy>.
#
# A workload is a folder with a main.ml, and any other .ml, .mli and .c files. It is in workloads/,
# or among the paths of OUTSIDE. Its workload.mk, if it has one, may read <name>.folder and set
#   <name>.parallel := yes     to use the module Parallel, and so systhreads on OCaml 4
#   <name>.sources := FILES    to compile files of another folder too
#   <name>.libraries := WORDS  to link archives or objects, and options such as -lpthread
# A relative path starts from the workload's folder, or failing that from the source tree.

probe := harness/probe
ifneq ($(and $(filter run,$(MAKECMDGOALS)),$(findstring /,$(WORKLOAD))),)
override OUTSIDE := $(abspath $(patsubst ~/%,$(HOME)/%,$(WORKLOAD)))
$(if $(wildcard $(OUTSIDE)/main.ml),,$(error $(WORKLOAD) is not a workload: it has no main.ml))
override WORKLOAD := $(notdir $(OUTSIDE))
endif
workload_folders := $(patsubst %/main.ml,%,$(wildcard workloads/*/main.ml)) $(OUTSIDE)
WORKLOADS := $(sort $(notdir $(workload_folders)))
BASELINES := ocaml ocaml_ref gc local as_recorded
probe_strategies := $(STRATEGIES) $(TEST_STRATEGIES) $(VENDORED_STRATEGIES) $(EXTERNAL_STRATEGIES)
$(foreach folder,$(workload_folders),$(eval $(notdir $(folder)).folder := $(folder)))

# A workload.mk that set anything else would have it ignored in silence.
define read_manifest
known_variables := $$(.VARIABLES) known_variables
include $1/workload.mk
$$(call check_manifest,$1,$$(addprefix $(notdir $1).,parallel sources libraries))
endef
check_manifest = $(foreach key,$(filter-out $2 $(known_variables),$(.VARIABLES)), \
  $(if $(or $(findstring .,$(key)),$(filter parallel sources libraries,$(key))), \
    $(error $1/workload.mk: unknown key '$(key)'; choose from: $2)))
$(foreach folder,$(workload_folders), \
  $(if $(wildcard $(folder)/workload.mk),$(eval $(call read_manifest,$(folder)))))

in_folder = $(foreach file,$2,$(or $(filter /% $($1.folder)/%,$(file)), \
  $(wildcard $($1.folder)/$(file)),$(wildcard $(file)),$($1.folder)/$(file)))
sources_in = $(wildcard $(addprefix $($1.folder)/*.,ml mli c h)) $(call in_folder,$1,$($1.sources))
archives_in = $(call in_folder,$1,$(filter-out -%,$($1.libraries)))

# What is built for a workload depends on this file, which changes with its folder, its manifest
# and the bytes of its files. Two folders may have one name, and a copy may keep old dates.
origin_of = $(OCAML_OUT)/workloads/$1/origin
$(foreach name,$(WORKLOADS),$(call remember,$(call origin_of,$(name)),$(strip \
  $(call sources_in,$(name)) $($(name).parallel) $($(name).libraries) \
  $(if $(filter $(OUTSIDE),$($(name).folder)), \
    $(call digest,$(call sources_in,$(name)) $(call archives_in,$(name)))))))

percent := %

# Names of the parts of a stem "workload/other".
stem_workload = $(notdir $(patsubst %/,%,$(dir $*)))
stem_other = $(notdir $*)
workload_files = $(filter $1,$(call sources_in,$(stem_workload)))
if_parallel = $(if $(filter-out no,$($(stem_workload).parallel)),$1)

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
    $$(call if_parallel,$(library_out)/parallel/parallel.cmxa) $$(call origin_of,$$(stem_workload))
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
stubs_of = $(patsubst %.c,$(OUT)/obj/%.o,$(filter %.c,$(call sources_in,$1)))
$(foreach name,$(WORKLOADS),$(foreach stub,$(call stubs_of,$(name)), \
  $(eval $(stub): CPPFLAGS += -Iharness -Iimpl)$(eval $(stub): $(call origin_of,$(name)))))

is_baseline = $(filter $(BASELINES),$(stem_other))
root_module = $(if $(is_baseline),$(or $(filter ocaml_ref gc,$(stem_other)),ocaml),linked)
workload_code = $(OCAML_OUT)/workloads/$(stem_workload)/$(root_module)/workload_code.o
c_parts = $(call stubs_for,$(stem_other),$(call stubs_of,$(stem_workload)) $(support_objects) \
  $(if $(is_baseline),$(baseline_objects),$(strategy_objects)))
baseline_objects = $(support_out)/baselines/$(stem_other).o \
  $(if $(filter gc,$(stem_other)),$(OUT)/obj/$(probe)/roots/gc_stubs.o)
strategy_objects = $(OUT)/obj/$(probe)/roots/linked_stubs.o $(OUT)/lib/libboxroot_$(stem_other).a
runtime_libraries = $(call if_parallel,$(if $(threads_flags),-lthreadsnat -lunix)) \
  $(if $(INSTRUMENTED),$(if $(threads_flags),,-lcamlruntime_eventsnat)) -lasmrun$(RUNTIME_VARIANT)

# The strategy comes again after the workload's libraries, for what only they call.
workload_archives = $(call archives_in,$(stem_workload))
link_libraries = $(workload_archives) $(filter -%,$($(stem_workload).libraries)) \
  $(if $(is_baseline),,$(filter %.a,$(strategy_objects))) $($(stem_other).link_flags) \
  -L$(OCAML_LIB) $(runtime_libraries) -ljansson $(LDLIBS)

workload_programs := $(foreach workload,$(WORKLOADS), \
  $(addprefix $(OUT)/bin/$(workload)/,$(probe_strategies) $(BASELINES)))

# LTO generates a program's C code here, once for all its layouts.
$(workload_programs:$(OUT)/bin/%=$(OUT)/code/%.o): $(OUT)/code/%.o: $$(c_parts) \
    $$(workload_archives) $$(call origin_of,$$(stem_workload))
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) -r -nostdlib -flinker-output=nolto-rel $(c_parts) -o $@

$(workload_programs): $(OUT)/bin/%: $$(workload_code) $(OUT)/code/%.o
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(link_libraries) -o $@

## Layouts. bin/layouts/<n>/<workload>/<strategy> is the same machine code at other addresses: it
## has a gap before the OCaml code, one before the C code and one before the runtime.

gap = $(OCAML_OUT)/gaps/$(firstword $(subst /, ,$*))$1.o

# A gap's size, a multiple of 16 bytes up to 4,096, comes from its name.
$(OCAML_OUT)/gaps/%.o: $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)echo ".text; .skip 16 * 0x$$(echo $* | md5sum | cut -c 1-2) + 16" | \
	  $(CC) -Wa,--noexecstack -x assembler -c - -o $@

$(OUT)/bin/layouts/%: $$(call gap,a) $$(workload_code) $$(call gap,b) \
    $(OUT)/code/$$(stem_workload)/$$(stem_other).o $$(call gap,c)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) -s $(LDFLAGS) $^ $(link_libraries) -o $@

# For `make run`.
.PHONY: run
ifneq ($(filter run,$(MAKECMDGOALS)),)
override IMPL := $(or $(IMPL),boxroot)
override WORKLOAD := $(or $(WORKLOAD),permutations)
$(call must_be_among,workload,$(WORKLOAD),$(WORKLOADS))
$(call must_be_among,strategy,$(IMPL),$(probe_strategies) $(BASELINES))
$(if $(word 3,$(IMPL) $(WORKLOAD)),$(error make run takes one strategy and one workload))
run: $(OUT)/bin/$(WORKLOAD)/$(IMPL)
	@$(UNLOCK); $< $(value ARGS) $(if $(filter json,$(FORMAT)),--json)
endif

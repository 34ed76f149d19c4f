# What the driver needs to link and run a project, which is a program with a build of its own. The
# files without an extension, but for `launch`, hold words for the C compiler, which reads @FILE.
#
#   header/<strategy>    puts the strategy in place of the program's own boxroot_* functions
#   runtime/<strategy>   puts it in place of the runtime's global roots
#   for_runtime.txt      names the strategies that can do the latter
#   survey, probe        add survey.c, or probe.c

project_tools := $(OUT)/bin/project.tools
project_parts := $(abspath $(OUT))/project

$(project_tools)/spy.so: $(wildcard harness/project/spy/*) $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(C_WARNINGS) -fvisibility=hidden -shared $(filter %.c,$^) -ldl -o $@

$(project_tools)/launch: harness/project/launch.c $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(C_WARNINGS) $< -o $@

$(project_tools)/gaps/%.o: $(OCAML_OUT)/gaps/%.o
	@mkdir -p $(@D) && cp $< $@

## Candidates. With --defsym, every use of a name leads to our function, even where the program
## has a definition of its own. The executable shows it: both names have one address.

exported_by = nm -g --defined-only $1 | awk '$$3 ~ /^boxroot_/ && $$3 !~ /^boxroot_dropin_/ {print $$3}' | sort -u

$(project_tools)/header/%: $(OUT)/lib/libboxroot_%.a harness/project/build.mk
	@mkdir -p $(@D) $(project_parts)
	$(Q)objcopy $$($(call exported_by,$<) | sed 's/.*/--redefine-sym=&=candidate_&/') $< $(project_parts)/$*.a
	$(Q)$(call exported_by,$<) | sed 's/.*/-Wl,--undefined=candidate_&\n-Wl,--defsym=&=candidate_&/' >$@
	$(Q)echo $(project_parts)/$*.a >>$@

$(project_tools)/runtime/%: $(OUT)/lib/libboxroot_%.a harness/project/build.mk
	@mkdir -p $(@D)
	$(Q)printf '%s\n' $($*.link_flags) $(abspath $<) >$@

$(project_tools)/for_runtime.txt: $(strategy_settings)
	@mkdir -p $(@D)
	$(Q)echo $(foreach name,$(STRATEGIES),$(if $($(name).link_flags),$(name))) >$@

$(OUT)/obj/harness/project/survey.o: CPPFLAGS += -Iharness -Itools

# The survey passes each call on to the one archive that has both interfaces.
$(project_tools)/survey: $(OUT)/obj/harness/project/survey.o $(project_tools)/header/dropin
	$(Q)objcopy --redefine-sym=candidate_boxroot_create=surveyed_create \
	  --redefine-sym=boxroot_dropin_register=surveyed_register \
	  --redefine-sym=boxroot_dropin_register_generational=surveyed_register_generational \
	  $(project_parts)/dropin.a $(project_parts)/surveyed.a
	$(Q)printf '%s\n' -Wl,--undefined=survey_origin $(dropin.link_flags) $$(grep ^- $(word 2,$^)) \
	  $(abspath $<) $(project_parts)/surveyed.a >$@

## The probe is one object with no global name but its wrappers, so none clashes with the program's.

project_probe_sources := harness/project/probe.c harness/histogram/histogram.c \
  $(patsubst %,harness/probe/instrument/%.c,ocaml$(OCAML_MAJOR) timeline replay measurements \
    basic_statistics pause_histograms mutator_utilisation)

$(project_tools)/probe: $$(addprefix $$(support_out)/,$(project_probe_sources:.c=.o))
	@mkdir -p $(@D) $(project_parts)
	$(Q)$(CC) -r -nostdlib $^ -o $(project_parts)/probe.o \
	  $(if $(filter 4,$(OCAML_MAJOR)),,$(OCAML_LIB)/libcamlruntime_eventsnat.a)
	$(Q)objcopy --wildcard --keep-global-symbol='__wrap_*' $(project_parts)/probe.o
	$(Q)nm $(project_parts)/probe.o | sed -n 's/.* T __wrap_/-Wl,--wrap=/p' >$@
	$(Q)printf '%s\n' $(project_parts)/probe.o $(LDFLAGS) >>$@

# What `try` links into a user's program, and starts it with. The files without an extension, but
# for `launch`, hold words for the C compiler, which reads @FILE.
#
#   header/<strategy>    puts the strategy in place of the program's own boxroot_* functions
#   runtime/<strategy>   puts it in place of the runtime's global roots
#   for_runtime.txt      names the strategies that can do the latter
#   survey, probe        add survey.c, or probe.c

try_tools := $(OUT)/bin/try.tools
try_parts := $(abspath $(OUT))/try

$(OUT)/obj/tools/try/%.o: CPPFLAGS += -Itools
$(OUT)/probe/c/tools/try/%.o: support_flags += -Itools

$(try_tools)/witness.o: $(OUT)/obj/tools/try/linked/witness.o
	@mkdir -p $(@D) && cp $< $@

$(try_tools)/launch: tools/try/linked/launch.c $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(C_WARNINGS) $< -o $@

$(try_tools)/gaps/%.o: $(OCAML_OUT)/gaps/%.o
	@mkdir -p $(@D) && cp $< $@

## Candidates. With --defsym, every use of a name leads to our function, even where the program
## has a definition of its own. The executable shows it: both names have one address.

exported_by = nm -g --defined-only $1 | awk '$$3 ~ /^boxroot_/ && $$3 !~ /^boxroot_dropin_/ {print $$3}' | sort -u

$(try_tools)/header/%: $(OUT)/lib/libboxroot_%.a tools/try/build.mk
	@mkdir -p $(@D) $(try_parts)
	$(Q)objcopy $$($(call exported_by,$<) | sed 's/.*/--redefine-sym=&=candidate_&/') $< $(try_parts)/$*.a
	$(Q)$(call exported_by,$<) | sed 's/.*/-Wl,--undefined=candidate_&\n-Wl,--defsym=&=candidate_&/' >$@
	$(Q)echo $(try_parts)/$*.a >>$@

$(try_tools)/runtime/%: $(OUT)/lib/libboxroot_%.a tools/try/build.mk
	@mkdir -p $(@D)
	$(Q)printf '%s\n' $($*.link_flags) $(abspath $<) >$@

$(try_tools)/for_runtime.txt: always $(EXTERNAL_STRATEGIES:%=$(OUT)/lib/libboxroot_%.a)
	@mkdir -p $(@D)
	$(Q)echo $(foreach name,$(STRATEGIES) $(EXTERNAL_STRATEGIES),$(if $($(name).link_flags),$(name))) >$@

# The survey passes each call on to the one archive that has both interfaces.
$(try_tools)/survey: $(OUT)/obj/tools/try/linked/survey.o $(try_tools)/header/dropin
	$(Q)objcopy --redefine-sym=candidate_boxroot_create=surveyed_create \
	  --redefine-sym=boxroot_dropin_register=surveyed_register \
	  --redefine-sym=boxroot_dropin_register_generational=surveyed_register_generational \
	  $(try_parts)/dropin.a $(try_parts)/surveyed.a
	$(Q)printf '%s\n' $(dropin.link_flags) $$(grep ^- $(word 2,$^)) \
	  $(abspath $<) $(try_parts)/surveyed.a >$@

## The probe is one object with no global name but its wrappers, so none clashes with the program's.

try_probe_sources := tools/try/linked/probe.c harness/histogram/histogram.c \
  $(patsubst %,harness/probe/instrument/%.c,ocaml$(OCAML_MAJOR) absences timeline replay measurements \
    basic_statistics pause_histograms mutator_utilisation)

$(try_tools)/probe: $$(addprefix $$(support_out)/,$(try_probe_sources:.c=.o))
	@mkdir -p $(@D) $(try_parts)
	$(Q)$(CC) -r -nostdlib $^ -o $(try_parts)/probe.o \
	  $(if $(filter 4,$(OCAML_MAJOR)),,$(OCAML_LIB)/libcamlruntime_eventsnat.a)
	$(Q)objcopy --wildcard --keep-global-symbol='__wrap_*' $(try_parts)/probe.o
	$(Q)nm $(try_parts)/probe.o | sed -n 's/.* T __wrap_/-Wl,--wrap=/p' >$@
	$(Q)printf '%s\n' $(try_parts)/probe.o $(LDFLAGS) >>$@

# The profiler is one object with no global name but those that stand for another's function.

profiler_sources := $(filter-out tools/profiler/ocaml%,$(wildcard tools/profiler/*.c)) \
  tools/profiler/ocaml$(OCAML_MAJOR).c harness/trace/events.c \
  $(patsubst %,tools/journal/%.c,live_roots modules session symbols table)

$(OUT)/tools/profiler.o: $(profiler_sources:%.c=$(OUT)/obj/%.o) tools/profiler/build.mk
	@mkdir -p $(@D)
	$(Q)$(CC) -r -nostdlib $(filter %.o,$^) -o $@
	$(Q)objcopy --wildcard $(patsubst %,--keep-global-symbol='%_*',__wrap our vendored) $@

# Vendored files inline most of a create and a delete, and may lie in one object with their callers.
# But their functions are weak, and once those are replaced, each inlined path ends in a call. These
# words replace them: by the profiler's where it has one, and else by our own build of the strategy,
# whose functions are now candidate_NAME.
$(OUT)/bin/tools/profiler/words_for_%: $(OUT)/lib/libboxroot_%.a $(OUT)/tools/profiler.o
	@mkdir -p $(@D)
	$(Q)$(CC) -r -nostdlib -Wl,--whole-archive $< -o $@.o
	$(Q)nm -g --defined-only $@.o | sed -n 's/.* \(boxroot_.*\)/\1 candidate_\1/p' >$@.names
	$(Q)objcopy --redefine-syms=$@.names --wildcard --keep-global-symbol='candidate_*' $@.o
	$(Q)nm -g --defined-only $(word 2,$^) | awk -v send=-Wl,--defsym= ' \
	  NR == FNR { has[$$3] = 1; if (sub(/^our_/, "", $$3)) print send $$3 "=our_" $$3; next } \
	  "__wrap_" $$1 in has { print send $$1 "=__wrap_" $$1 "\n" send "__real_" $$1 "=" $$2; next } \
	  "vendored_" $$1 in has { print send $$1 "=vendored_" $$1; next } \
	  { print send $$1 "=" $$2 }' - $@.names >$@
	$(Q)echo $(abspath $@.o) >>$@

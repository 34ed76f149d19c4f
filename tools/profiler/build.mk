# `profiler` is a project's tool: the words that put the profiler at the end of a link.
#
# --wrap misses calls within one object, and `ocamlopt -output-complete-obj` puts the whole runtime
# in one. So the runtime's globroots object is linked a second time, with runtime_ before each name,
# and --defsym sends every use of a function there: through our_<name>, if we define that.
#
# boxroot.h may be implemented by anything, so it takes --wrap. Our calls of the real functions come
# too late to fetch them from a library, which --undefined does.

profiler_sources := $(filter-out tools/profiler/ocaml%,$(wildcard tools/profiler/*.c)) \
  $(wildcard tools/profiler/boxroot/*.c tools/journal/*.c) tools/profiler/ocaml$(OCAML_MAJOR).c
profiler_objects := $(profiler_sources:%.c=$(OUT)/obj/%.o)
$(profiler_objects): CPPFLAGS += -Iimpl -Iharness -Itools

runtime_roots := $(OUT)/project/runtime_roots.o
$(runtime_roots): $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)ar p $(OCAML_LIB)/libasmrun.a $$(ar t $(OCAML_LIB)/libasmrun.a | grep '^globroots\.') >$@
	$(Q)objcopy $$(nm -g --defined-only $@ | sed 's/.* \(.*\)/--redefine-sym=\1=runtime_\1/') $@

$(OUT)/project/libprofiler.a: $(profiler_objects) $(runtime_roots)
	$(Q)$(call archive,$^)

# The words for the functions that the file $1 defines.
redirections = nm -g --defined-only $1 | awk '$$2 != "T" { next } \
  sub(/^__wrap_/, "", $$3) { print "-Wl,--wrap=" $$3 ",--undefined=" $$3 } \
  { own = $$3 } sub(/^(runtime|candidate)_/, "", $$3) && !($$3 in target) { target[$$3] = own } \
  sub(/^our_/, "", $$3) { target[$$3] = "our_" $$3 } \
  END { for (name in target) \
    print "-Wl,--undefined=" target[name] "\n-Wl,--defsym=" name "=" target[name] }'

$(OUT)/bin/project.tools/profiler: $(OUT)/project/libprofiler.a tools/profiler/build.mk
	@mkdir -p $(@D)
	$(Q)$(call redirections,$<) >$@
	$(Q)printf '%s\n' $(abspath $<) -pthread -ldl >>$@

# Vendored files inline most of a create and a delete, and may lie in one object with their callers.
# But their functions are weak, and once those are replaced, each inlined path ends in a call. So
# `profiler_for/<strategy>` has our own build of the strategy, as candidate_<name>, behind --defsym.
$(OUT)/bin/project.tools/profiler_for/%: parts = $(abspath $(OUT))/project/profiler_for_$*
$(OUT)/bin/project.tools/profiler_for/%: $(OUT)/lib/libboxroot_%.a $(OUT)/project/libprofiler.a \
  tools/profiler/build.mk
	@mkdir -p $(@D)
	$(Q)nm -g --defined-only $< | sed -n 's/.* \(boxroot_.*\)/\1/p' | sort -u >$(parts).names
	$(Q)objcopy $$(sed 's/.*/--redefine-sym=&=candidate_&/' $(parts).names) $< $(parts).roots.a
	$(Q)objcopy $$(sed -e 's/.*/--redefine-sym=__real_&=candidate_&/; p' \
	  -e 's/__real_\(.*dropin.*\)=candidate/vendored_\1=our/' \
	  -e 's/__real_\(.*\)=candidate/__wrap_\1=our/' $(parts).names) $(word 2,$^) $(parts).wrappers.a
	$(Q)$(CC) -r -nostdlib -Wl,--whole-archive $(parts).roots.a $(parts).wrappers.a -o $(parts).o
	$(Q)objcopy --wildcard $(patsubst %,--keep-global-symbol='%_*',our runtime candidate) $(parts).o
	$(Q)$(call redirections,$(parts).o) >$@
	$(Q)printf '%s\n' $(parts).o -pthread -ldl >>$@

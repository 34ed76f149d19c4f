# `profiler` is a project's tool: the words that put the profiler at the end of a link.
#
# --wrap misses calls within one object, and `ocamlopt -output-complete-obj` puts the whole runtime
# in one. So the runtime's globroots object is linked a second time, with runtime_ before each name,
# and --defsym sends every use of a function there: through profiled_<name>, if we define that.
#
# boxroot.h may be implemented by anything, so it takes --wrap. Our calls of the real functions come
# too late to fetch them from a library, which --undefined does.

profiler_sources := $(filter-out harness/profiler/ocaml%,$(wildcard harness/profiler/*.c)) \
  $(wildcard harness/profiler/boxroot/*.c) harness/profiler/ocaml$(OCAML_MAJOR).c
profiler_objects := $(profiler_sources:%.c=$(OUT)/obj/%.o)
$(profiler_objects): CPPFLAGS += -Iimpl -Iharness

runtime_roots := $(OUT)/project/runtime_roots.o
$(runtime_roots): $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)ar p $(OCAML_LIB)/libasmrun.a $$(ar t $(OCAML_LIB)/libasmrun.a | grep '^globroots\.') >$@
	$(Q)objcopy $$(nm -g --defined-only $@ | sed 's/.* \(.*\)/--redefine-sym=\1=runtime_\1/') $@

$(OUT)/project/libprofiler.a: $(profiler_objects) $(runtime_roots)
	$(Q)$(call archive,$^)

$(OUT)/bin/project.tools/profiler: $(OUT)/project/libprofiler.a harness/profiler/build.mk
	@mkdir -p $(@D)
	$(Q)nm -g --defined-only $< | awk '$$2 != "T" { next } \
	  sub(/^__wrap_/, "", $$3) { print "-Wl,--wrap=" $$3 ",--undefined=" $$3 } \
	  sub(/^runtime_/, "", $$3) && !($$3 in target) { target[$$3] = "runtime_" $$3 } \
	  sub(/^profiled_/, "", $$3) { target[$$3] = "profiled_" $$3 } \
	  END { for (name in target) \
	    print "-Wl,--undefined=" target[name] "\n-Wl,--defsym=" name "=" target[name] }' >$@
	$(Q)printf '%s\n' $(abspath $<) -pthread -ldl >>$@

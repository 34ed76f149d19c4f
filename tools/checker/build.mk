# `checker` is a project's tool, as `profiler` is, whose build.mk explains the redirections. It is one
# object with no global name but those, and its code has a section of its own, by which it knows its
# own frames.

checker_sources := $(filter-out tools/checker/ocaml%,$(wildcard tools/checker/*.c)) \
  tools/checker/ocaml$(OCAML_MAJOR).c
checker_objects := $(checker_sources:%.c=$(OUT)/obj/%.o)
$(checker_objects): CPPFLAGS += -Iimpl -Iharness -Itools
$(checker_objects): CFLAGS += -fno-reorder-blocks-and-partition -fno-reorder-functions

$(OUT)/project/checker.o: $(checker_objects) tools/checker/build.mk \
  $(patsubst %,$(OUT)/obj/tools/journal/%.o,live_roots session table) $(OUT)/project/runtime_roots.o
	$(Q)$(CC) -r -nostdlib $(filter %.o,$^) -o $@
	$(Q)objcopy --rename-section .text=checker_text --wildcard \
	  $(patsubst %,--keep-global-symbol='%',__wrap_* our_* runtime_* free realloc) $@

$(OUT)/bin/project.tools/checker: $(OUT)/project/checker.o tools/profiler/build.mk
	@mkdir -p $(@D)
	$(Q)$(call redirections,$<) >$@
	$(Q)printf '%s\n' $(abspath $<) -pthread -ldl >>$@

# A tool is one object, $(OUT)/tools/<tool>.o. This makes of it the folder bin/tools/<tool>/, with
# the archives that take the place of the compiler's, and `words`. Those are for a link that has an
# implementation of boxroot.h: they send each use of NAME to the tool's our_NAME or __wrap_NAME.
# Our calls of the real functions are weak, and fetch nothing from a library, which --undefined does.

$(OUT)/obj/harness/trace/%.o: CPPFLAGS += -Iharness
$(OUT)/obj/tools/%.o: CPPFLAGS += -Iimpl -Iharness -Itools

$(OUT)/bin/tools/%/words: $(OUT)/tools/%.o $(wildcard tools/inject/make-runtime tools/inject/*.mk)
	@mkdir -p $(@D)
	$(Q)for archive in $(OCAML_LIB)/libasmrun*.a; do \
	  tools/inject/make-runtime $$archive $(@D)/$${archive##*/} $< || exit; done
	$(Q)for archive in $(wildcard $(OCAML_LIB)/libthreadsnat.a); do \
	  tools/inject/make-runtime $$archive $(@D)/$${archive##*/}; done
	$(Q)nm -g --defined-only $< | sed -n -e 's/.* our_\(.*\)/-Wl,--defsym=\1=our_\1/p' \
	  -e 's/.* __wrap_\(boxroot_.*\)/-Wl,--wrap=\1,--undefined=\1/p' >$@

# The checker is one object with no global name but those that stand for another's function. Its
# code has a section of its own, by which it knows its own frames.

checker_sources := $(filter-out tools/checker/base/ocaml%,$(wildcard tools/checker/*/*.c)) \
  tools/checker/base/ocaml$(OCAML_MAJOR).c $(wildcard tools/journal/*.c)
checker_objects := $(checker_sources:%.c=$(OUT)/obj/%.o)
$(checker_objects): CFLAGS += -fno-reorder-blocks-and-partition -fno-reorder-functions

checker_libc_names = malloc calloc realloc free fopen fopen64 \
  $(shell sed -n 's/^SYSTEM_CALL.\([a-z0-9]*\),.*/\1/p' tools/checker/entry/system_calls.c)

$(OUT)/tools/checker.o: $(checker_objects) tools/checker/build.mk
	@mkdir -p $(@D)
	$(Q)$(CC) -r -nostdlib $(filter %.o,$^) -o $@
	$(Q)objcopy --rename-section .text=checker_text --wildcard \
	  $(patsubst %,--keep-global-symbol='%',__wrap_* our_* __fentry__ $(checker_libc_names)) $@

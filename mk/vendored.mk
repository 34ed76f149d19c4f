# The files of `make vendor` as strategies, so that they can be checked, and timed beside the others.
# They are built as a binding builds them, whatever the variant: boxroot.c by ocamlopt with no flag,
# and the stubs with OCaml's usual flags and no LTO. portable_vendored is the fallback.

VENDORED_STRATEGIES := cardroot_vendored dropin_vendored portable_vendored
vendored := $(OUT)/vendored
vendored_stub_flags := $(C_LANGUAGE) -g -pthread -O2 -fno-strict-aliasing -fwrapv -fPIC

$(vendored)/%_vendored/boxroot.c: $(shell find impl -name '*.[ch]') $(wildcard scripts/vendor*) \
    $(CONFIGURATION)
	$(Q)$(if $(filter portable,$*),BOXROOT_PORTABLE=1 scripts/vendor cardroot,scripts/vendor $*) $(@D)

$(VENDORED_STRATEGIES:%=$(OUT)/lib/libboxroot_%.a): $(OUT)/lib/libboxroot_%.a: $(vendored)/%/boxroot.c
	@mkdir -p $(@D)
	$(Q)cd $(<D) && ocamlopt -c boxroot.c
	$(Q)$(call archive,$(<:.c=.o))

# The objects $2 of stubs, as the strategy $1 needs them: a vendored one has a header of its own.
stubs_for = $(if $(filter %_vendored,$1),$(subst $(OUT)/obj/,$(vendored)/$1/obj/,$2),$2)

# For the strategy $1, whose header is found by the flags $2 and is no newer than the file $3.
# The ordinary object stands for all that the source depends on.
define vendored_stub_rule
$(vendored)/$1/obj/%.o: %.c $(OUT)/obj/%.o $3
	@mkdir -p $$(@D)
	$(Q)$(CC) $(vendored_stub_flags) $(C_WARNINGS) $2 $(CPPFLAGS) -Iharness -Iimpl -c $$< -o $$@
endef
$(foreach name,$(VENDORED_STRATEGIES), \
  $(eval $(call vendored_stub_rule,$(name),-I$(vendored)/$(name),$(vendored)/$(name)/boxroot.c)))

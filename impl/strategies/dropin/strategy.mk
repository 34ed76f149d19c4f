# The code of `generational`, on impl/dropin. It calls that by name, and so links without flags too.
dropin.base := global
dropin.flags := -DGENERATIONAL=1 -DTABLE_BYTES_PER_ROOT=40 $(foreach verb,register remove modify, \
  -Dcaml_$(verb)_generational_global_root=boxroot_dropin_$(verb)_generational)
dropin.beside := $(OUT)/obj/dropin_built_for_OCaml_$(OCAML_VERSION).o
dropin.link_flags := $(strip $(file <impl/dropin/link_flags))

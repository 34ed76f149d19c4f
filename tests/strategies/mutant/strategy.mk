# dll_boxroot, with mutant.c wrapped around these functions.
mutant.base := dll_boxroot
mutant.flags := -Drbx_strategy_scan=rbx_sound_scan -Dboxroot_create=rbx_sound_create \
  -Dboxroot_modify=rbx_sound_modify -Dboxroot_delete=rbx_sound_delete -Dfree=rbx_mutant_free

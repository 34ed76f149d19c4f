# Removal goes by what the slot holds.
s/^void boxroot_dropin_remove_generational(value \*slot) {/& if (Is_long(*slot)) return;/

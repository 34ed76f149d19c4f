# Removal goes by what the slot holds.
s/^static .* remove_generational(value \*slot) {/& if (Is_long(*slot)) return;/

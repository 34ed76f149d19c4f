# Modify does not note a young value.
s/if (!rbx_is_young(\*slot))/if (0)/

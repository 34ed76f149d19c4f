# Every value is copied to a mirror.
s/if (rbx_may_be_marked_later(v))/if (v != 0)/

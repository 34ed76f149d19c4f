# A minor scan believes the header of a block that is being promoted.
s/rbx_marking_of(v, scan == NULL)/rbx_marking_of(v, false)/

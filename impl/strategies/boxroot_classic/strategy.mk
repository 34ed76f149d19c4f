# boxroot, choosing a young or an old pool by the value.
boxroot_classic.base := boxroot
boxroot_classic.flags := -DCLASSIC=1

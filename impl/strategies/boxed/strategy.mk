# boxroot, plus a malloc and a free for each root.
boxed.base := boxroot
boxed.flags := -DBOXED=1

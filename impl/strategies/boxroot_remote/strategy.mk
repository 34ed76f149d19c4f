# boxroot, with every delete on the path of other threads.
boxroot_remote.base := boxroot
boxroot_remote.flags := -DDEFERS_ALWAYS=1

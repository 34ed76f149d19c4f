# boxroot for one thread only.
boxroot_unsafe.base := boxroot
boxroot_unsafe.flags := -DCHECKS_LOCK=0

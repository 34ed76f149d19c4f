# Declares that it is single-threaded, which the suite allows only of boxroot_unsafe.
shirker.base := boxroot
shirker.flags := -DCHECKS_LOCK=0

cardroot_stale_mirrors.base := cardroot
cardroot_stale_mirrors.flags := -include tests/strategies/cardroot_stale_mirrors/fault.h

cardroot_unpaced.base := cardroot
cardroot_unpaced.flags := -include tests/strategies/cardroot_unpaced/fault.h

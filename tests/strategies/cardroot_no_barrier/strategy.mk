cardroot_no_barrier.base := cardroot
cardroot_no_barrier.flags := -include tests/strategies/cardroot_no_barrier/fault.h

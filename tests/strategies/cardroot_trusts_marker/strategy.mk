cardroot_trusts_marker.base := cardroot
cardroot_trusts_marker.flags := -include tests/strategies/cardroot_trusts_marker/fault.h

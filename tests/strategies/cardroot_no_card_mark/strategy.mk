cardroot_no_card_mark.base := cardroot
cardroot_no_card_mark.flags := -include tests/strategies/cardroot_no_card_mark/fault.h

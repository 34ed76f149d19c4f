# naive_list with no scan: it roots nothing.
never_scans.base := naive_list
never_scans.flags := -Drbx_strategy_scan=rbx_sound_scan

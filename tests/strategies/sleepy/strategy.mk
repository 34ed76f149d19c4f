# naive_list, asleep for 20 ms whenever a major cycle starts.
sleepy.base := naive_list
sleepy.flags := -Drbx_strategy_scan=rbx_sound_scan

# Every value is visited as marking starts.
s/set->count < SMALL_SET/1/

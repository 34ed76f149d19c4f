traffic.sources := harness/trace/events.c harness/trace/file.c

# The listeners without a runtime, for timelines that a test makes up.
$(OUT)/bin/probe/replay_events: $(patsubst %,$(support_out)/%.o,tests/probe/replay_events \
    harness/histogram/histogram $(probe)/outcome $(addprefix $(probe)/instrument/,timeline replay \
    basic_statistics pause_histograms mutator_utilisation chrome_trace measurements text))
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ -ljansson $(LDLIBS) -o $@

chosen_tests = $(or $(TESTS),$(UNIT_TESTS) $(wildcard tests/*/*.test))

.PHONY: test
test: ## run the quick tests, or TESTS="tests/area/name.slow ..."
	@scripts/need bench test
	@$(MAKE_HOST) $(DRIVER) $(filter $(UNIT_TESTS),$(chosen_tests))
	@ROOTBENCH=$(abspath $(DRIVER)) $(WITH_OCAML) tests/run $(chosen_tests)

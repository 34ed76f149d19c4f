.PHONY: test
test: ## run the quick tests, or TESTS="tests/area/name.slow ..."
	@scripts/need bench test
	@$(MAKE_HOST) $(DRIVER) unit-tests
	@ROOTBENCH=$(abspath $(DRIVER)) $(WITH_OCAML) tests/run \
	  $(or $(TESTS),$(UNIT_TESTS) $(wildcard tests/*/*.test))

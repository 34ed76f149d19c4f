# The conformance suite. tests/conformance/build.mk has the rules behind these.

.PHONY: check soak
check: ## run the conformance suite [IMPL=name] [EXTERNAL=name=path] [VARIANT=lto] [SCENARIOS=...]
	@scripts/need bench
	@$(SUBMAKE) -s check

soak: ## run the suite with random seeds [IMPL=name] [DURATION=seconds]
	@scripts/need bench
	@$(SUBMAKE) -s soak

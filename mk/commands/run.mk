.PHONY: run
run: ## run one program and print its figures: IMPL=name WORKLOAD=name [ARGS="--n 9"] [FORMAT=json]
	$(call must_be_among,format,$(FORMAT),text json)
	@scripts/need bench
	@$(SUBMAKE) run VARIANT=$(or $(VARIANT),stats)

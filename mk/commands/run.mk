.PHONY: run
run: ## run WORKLOAD=name with IMPL=name once [ARGS="--n 9"] [FORMAT=text|json] [VARIANT=stats]
	$(call must_be_among,format,$(FORMAT),text json)
	@scripts/need bench
	@$(SUBMAKE) run VARIANT=$(or $(VARIANT),stats) IMPL=$(or $(IMPL),boxroot) \
	  WORKLOAD=$(or $(WORKLOAD),permutations)

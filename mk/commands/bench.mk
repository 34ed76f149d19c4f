# The driver reads the variables that are named to it from the environment, and knows which there are.
# Values reach it as they were typed: Make would expand them on export, so the recipe passes them.
make_variables := NO_INSTALL BUILD_DIR TOOLCHAINS JOBS V WERROR HOST_CC SANITIZE
typed_variables := $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))
bench_variables := $(filter-out $(make_variables),$(typed_variables))
ifneq ($(filter bench $(DRIVER),$(MAKECMDGOALS)),)
$(foreach name,$(filter-out OCAML,$(bench_variables)),$(eval unexport $(name)))
endif

# These count in the caller's environment too, as they did in the first release. No other does: a
# MEMORY or a WIDTH may be there for another program.
inherited_variables := PROFILE EXPERIMENT IMPL WORKLOAD OCAML ROUNDS METRIC SEED TIMEOUT SET EXTERNAL \
  JOB PRECISION BUDGET HOSTS SSH REMOTE FORMATS RUN RESULTS PLOTS RESUME DRY_RUN

# Installing happens here, where sudo can ask for a password.
bench_needs = bench $(if $(value OCAML),,ocaml) $(if $(value HOSTS),hosts) \
  $(filter instructions,$(value METRIC))

# A misspelt variable would start the default run, so the driver checks their names. Those of an
# enclosing make are its own business.
.PHONY: bench
bench: ## measure and report [PROFILE=smoke|default|full|paper] [EXPERIMENT=file] [IMPL=] [WORKLOAD=] ...
	@scripts/need $(bench_needs)
	@$(MAKE_HOST) $(DRIVER)
	@ROOTBENCH_HOME="$$PWD" exec env $(foreach name,$(bench_variables),$(call quoted,name)=$(call quoted,$(name))) \
	  $(DRIVER) bench $(if $(filter 0,$(MAKELEVEL)),--strict) -- $(inherited_variables) \
	  $(foreach name,$(bench_variables),$(call quoted,name))

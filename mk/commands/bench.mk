# Each variable is the option of `rootbench run` that has its name in lower case. Values reach the
# driver as they were typed: Make would expand them on export, so they are not exported.
bench_variables := PROFILE EXPERIMENT IMPL WORKLOAD ROUNDS METRIC SEED TIMEOUT SET EXTERNAL JOB \
  PRECISION BUDGET HOSTS SSH REMOTE FORMATS RUN RESULTS PLOTS
ifneq ($(filter bench $(DRIVER),$(MAKECMDGOALS)),)
unexport $(bench_variables) RESUME DRY_RUN
endif

is_on = $(filter-out 0 no,$(value $1))
bench_options = \
  $(foreach name,$(bench_variables) OCAML,$(if $(strip $(value $(name))), \
    --$(shell echo $(name) | tr A-Z a-z)=$(call quoted,$(name)))) \
  $(if $(call is_on,DRY_RUN),--dry-run) \
  $(if $(call is_on,RESUME),--resume $(if $(filter-out 1 yes,$(value RESUME)),--run=$(call quoted,RESUME)))

# Installing happens here, where sudo can ask for a password.
bench_needs = bench ocaml $(if $(value HOSTS),hosts) $(filter instructions,$(value METRIC))

# A misspelt variable would otherwise start the default run.
bench_known := $(bench_variables) RESUME DRY_RUN OCAML NO_INSTALL BUILD_DIR TOOLCHAINS JOBS V WERROR HOST_CC
typed_variables = $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))

.PHONY: bench
bench: ## measure and report [PROFILE=smoke|default|paper] [EXPERIMENT=file] [IMPL=] [WORKLOAD=] ...
	$(if $(filter 0,$(MAKELEVEL)),$(call must_be_among,variable,$(typed_variables),$(bench_known)))
	@scripts/need $(bench_needs)
	@$(MAKE) -s -j$(JOBS) $(DRIVER)
	@ROOTBENCH_HOME="$$PWD" exec $(DRIVER) run $(bench_options)

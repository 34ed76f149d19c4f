# The driver reads the variables that are named to it from the environment, and knows which there are.
# Values reach it as they were typed: Make would expand them on export, so the recipe passes them.
make_variables := NO_INSTALL BUILD_DIR TOOLCHAINS JOBS V WERROR HOST_CC SANITIZE
typed_variables := $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))
bench_variables := $(filter-out $(make_variables),$(typed_variables))
ifneq ($(filter bench $(DRIVER),$(MAKECMDGOALS)),)
$(foreach name,$(filter-out OCAML,$(bench_variables)),$(eval unexport $(name)))
endif

# Only the command line counts: a SET or a RUN in the environment may be there for another program.
typed = $(if $(filter $1,$(typed_variables)),$(value $1))

# Installing happens here, where sudo can ask for a password.
bench_needs = bench $(if $(value OCAML),,ocaml) $(if $(call typed,HOSTS),hosts) \
  $(filter instructions,$(call typed,METRIC))

# A misspelt variable would start the default run, so the driver checks their names. Those of an
# enclosing make are its own business.
.PHONY: bench
bench: ## measure and report [PROFILE=smoke|default|full|paper] [EXPERIMENT=file] [IMPL=] [WORKLOAD=] ...
	@scripts/need $(bench_needs)
	@$(MAKE_HOST) $(DRIVER)
	@ROOTBENCH_HOME="$$PWD" exec env $(foreach name,$(bench_variables),$(call quoted,name)=$(call quoted,$(name))) \
	  $(DRIVER) bench $(if $(filter 0,$(MAKELEVEL)),--strict) -- \
	  $(foreach name,$(bench_variables),$(call quoted,name))

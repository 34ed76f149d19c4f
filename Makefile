# The commands that people type. Whatever needs an OCaml compiler happens in mk/build.mk, a
# sub-make for which the compiler and the build variant are constants.

# Sources are named from here, and what is built by its whole path. An installed tree builds elsewhere.
ifeq ($(wildcard .installed),)
ifneq ($(words $(CURDIR)),1)
$(error the checkout's path may not contain spaces, which Make cannot handle: '$(CURDIR)')
endif
endif

.DEFAULT_GOAL := help
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

include mk/common.mk

export OCAML NO_INSTALL BUILD_DIR
JOBS ?= $(shell nproc)
WITH_OCAML := scripts/with-ocaml
SUBMAKE = $(LOCK) && $(WITH_OCAML) $(MAKE) -f mk/build.mk -j$(JOBS)
MAKE_HOST = $(LOCK) && $(MAKE) -s -j$(JOBS)

include mk/host.mk
include $(wildcard mk/commands/*.mk)

.PHONY: help tools programs describe clean

help: ## list these commands
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/  make \1\t\2/p' $(MAKEFILE_LIST) | sort | expand -t 20
	@echo
	@echo 'Each takes OCAML=4.14, OCAML=5.3 or OCAML=/prefix; without it, the ocamlopt on PATH.'
	@echo 'NO_INSTALL=1 names missing tools instead of installing them.'

tools:
	@scripts/need bench

programs: ## build PROGRAMS="workload/strategy ..." [VARIANT=lto] [PARAMS="POOL_LOG_SIZE=12"]
	@$(SUBMAKE) programs

describe: ## print the compilers, flags, strategies and workloads of a build
	@$(SUBMAKE) describe

clean: ## remove what was built; results, plots and toolchains stay
	rm -rf $(BUILD_DIR)

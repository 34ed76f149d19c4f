# Stands in for the real Makefile: each program is a copy of a shell script, and each build is logged.
# A compiler that is named by its path has the version 5.3.0, and its runtime in the file `runtime`.
path := $(filter /%,$(OCAML))
version := $(if $(path),5.3.0,$(or $(patsubst 5.3,5.3.0,$(OCAML)),4.13.1))
bin := $(CURDIR)/_build/$(or $(notdir $(path)),$(version))/$(VARIANT)$(subst =,-,$(subst $() ,+,$(PARAMS)))/bin

.PHONY: programs describe driver
programs: $(addprefix $(bin)/,$(PROGRAMS))
	@echo 'build $(version) $(VARIANT) [$(PARAMS)] [$(EXTERNAL)] $(filter-out layouts/%,$(PROGRAMS))' >>"$$MOCK_LOG"

$(bin)/conformance/%: harness/conformance
	@install -D $< $@

$(bin)/%/unbuildable:
	@echo 'unbuildable.c:1: error: expected a program' >&2; false

$(bin)/%: harness/workload
	@install -D $< $@

describe:
	@printf '%s\n' 'ocaml=$(version)' 'cc=mock cc' 'cflags=-O2' 'bin=$(bin)' \
	  'prefix=$(or $(path),/ocaml/$(version))' 'build_dir=$(CURDIR)/_build' 'least_minor_heap=1' \
	  'digest=$(if $(path),$(file <$(path)/runtime),usual)' \
	  'parameters=POOL_LOG_SIZE CHUNK_LOG_SIZE' 'strategies=pools lists' \
	  'baselines=ocaml local' 'workloads=$(notdir $(wildcard workloads/*))' \
	  'test_strategies=crashes exits lies hangs skips mute chatty stalls spins crawls delegates threaded once twice flaky interrupted waits litters outwaits unbuildable'

driver:
	@install -D -C harness/rootbench _build/host/rootbench

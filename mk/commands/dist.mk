dist_name := rootbench-$(ROOTBENCH_VERSION)

.PHONY: dist
dist: ## make a tarball of the last commit
	$(if $(wildcard .git),,$(error make dist needs a git checkout))
	@git diff --quiet HEAD || echo 'rootbench: warning: uncommitted changes are left out' >&2
	@git archive --prefix=$(dist_name)/ -o $(dist_name).tar.gz HEAD
	@echo $(dist_name).tar.gz

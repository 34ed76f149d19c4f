vendor_folder = $(call shell_word,$(call untilde,$(value DEST)))

.PHONY: vendor
vendor: ## write boxroot.h and boxroot.c for a binding to ship: DEST=dir [NAMESPACE=mylib] [IMPL=cardroot|dropin]
	@scripts/vendor $(call shell_word,$(or $(IMPL),cardroot)) $(vendor_folder) $(call quoted,NAMESPACE)
	@echo "Wrote boxroot.h and boxroot.c in $$(realpath -- $(vendor_folder))"
	@$(if $(value NAMESPACE),:,echo "Before you ship them, add NAMESPACE=mylib, so that they never meet another copy.")

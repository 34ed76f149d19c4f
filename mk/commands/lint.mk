.PHONY: lint
lint: ## check format and warnings, of everything or of FILES="a.c b.sh"
	@scripts/need bench test lint
	@$(WITH_OCAML) scripts/lint $(FILES)

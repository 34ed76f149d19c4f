PREFIX ?= /usr/local
MANDIR ?= $(PREFIX)/share/man

# Not every shell expands the tilde of PREFIX=~/.local. Make's functions of paths split them at blanks.
untilde = $(if $(filter ~ ~/%,$(firstword $1)),$(subst <start>~,$(HOME),<start>$1),$1)
absolute = $(shell realpath -m -s -- $(call shell_word,$(call untilde,$1)) | sed 's|/$$||')
destdir = $(call shell_word,$(call untilde,$(DESTDIR)))

# The path goes into pkg-config's files, and into search paths.
is_plain = $(shell printf %s $(call shell_word,$1) | LC_ALL=C tr -d "A-Za-z0-9 '_./+@~\200-\377-" | grep -q . || echo yes)
is_fit = $(and $1,$(call is_plain,$1),$(call is_plain,$(call absolute,$1)))
unfit_path = $(error $1 must be a folder whose path has no punctuation but '_./+@~-: $($1))
installed_path = $(if $(call is_fit,$($1)),$(call shell_word,$(call absolute,$($1))),$(unfit_path))

.PHONY: libraries install uninstall
libraries: ## build the archives and print their paths [IMPL=name] [VARIANT=pic|lto|debug]
	@$(SUBMAKE) libraries VARIANT=$(or $(VARIANT),pic)

install: ## install headers, archives and rootbench [PREFIX=/usr/local] [DESTDIR=] [MANDIR=]
	@$(WITH_OCAML) scripts/install $(destdir) $(call installed_path,PREFIX) $(call installed_path,MANDIR)

uninstall: ## remove what was installed [PREFIX=/usr/local] [DESTDIR=]
	@scripts/uninstall $(destdir)$(call installed_path,PREFIX)

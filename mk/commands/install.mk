PREFIX ?= /usr/local
MANDIR ?= $(PREFIX)/share/man

# Not every shell expands the tilde of PREFIX=~/.local.
untilde = $(patsubst ~%,$(HOME)%,$(filter ~ ~/%,$1))
absolute = $(patsubst %/,%,$(abspath $(or $(call untilde,$1),$1)))
destdir = $(call shell_word,$(or $(call untilde,$(DESTDIR)),$(DESTDIR)))

# The installed tree is built with Make, and its path goes into pkg-config's files and search path.
is_plain = $(shell printf %s $(call shell_word,$1) | LC_ALL=C tr -d 'A-Za-z0-9_./+@~\200-\377-' | grep -q . || echo yes)
installed_path = $(if $(and $($1),$(call is_plain,$($1)),$(call is_plain,$(call absolute,$($1)))), \
  '$(call absolute,$($1))', \
  $(error $1 must be a folder whose path has no blank, and no punctuation but _./+@~-: '$($1)'))

.PHONY: libraries install uninstall
libraries: ## build the archives and print their paths [IMPL=name] [VARIANT=pic|lto|debug]
	@$(SUBMAKE) libraries VARIANT=$(or $(VARIANT),pic)

install: ## install headers, archives and rootbench [PREFIX=/usr/local] [DESTDIR=] [MANDIR=]
	@$(WITH_OCAML) scripts/install $(destdir) $(call installed_path,PREFIX) $(call installed_path,MANDIR)

uninstall: ## remove what was installed [PREFIX=/usr/local] [DESTDIR=]
	@scripts/uninstall $(destdir)$(strip $(call installed_path,PREFIX))

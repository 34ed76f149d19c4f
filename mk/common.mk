# What the host build and the OCaml build share.

BUILD_DIR ?= _build

# CI sets WERROR=1; users' builds only warn.
C_LANGUAGE := -std=c11 -D_GNU_SOURCE
C_WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)

# V=1 shows each command.
Q := $(if $(V),,@)

empty :=
space := $(empty) $(empty)

# The value of the variable named $1 as one shell word, whatever it holds.
quoted = '$(subst ','\'',$(value $1))'

# Stops with the valid choices unless all of $2, things of kind $1, are among $3.
must_be_among = $(if $(filter-out $3,$2),$(error unknown $1 '$(filter-out $3,$2)'; choose from: $3))

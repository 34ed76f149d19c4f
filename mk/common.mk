# What the host build and the OCaml build share.

ROOTBENCH_VERSION := $(shell awk -F '"' '/^version = / { print $$2; exit }' Cargo.toml)

# An installed tree may be read-only, so each gets a folder in the user's cache.
ifneq ($(wildcard .installed),)
cache := $(or $(shell scripts/cache),$(error there is no folder to build in))
installation := $(firstword $(shell pwd | cat - .revision | cksum))
BUILD_DIR ?= $(cache)/build-$(installation)
export TOOLCHAINS ?= $(cache)/toolchains
endif

BUILD_DIR ?= _build
ifneq ($(words $(BUILD_DIR)),1)
$(error cannot build in '$(BUILD_DIR)': set BUILD_DIR to a path without spaces)
endif

# One build at a time: a recipe takes the lock for as long as its shell lives, and a goal that goes
# on to run what was built gives it up first.
LOCK = mkdir -p $(BUILD_DIR) && exec 8>$(BUILD_DIR)/lock && flock 8
UNLOCK = flock -u 8 2>/dev/null

# The words of the file $1. Make 4.3 sometimes keeps its last newline.
contents = $(strip $(file <$1))

# Has the file $1 hold the text $2, and leaves it alone if it does: what depends on it is built
# again when the text changes.
remember = $(if $(call same_text,$(strip $2),$(call contents,$1)),, \
  $(shell mkdir -p $(dir $1))$(file >$1,$2))
same_text = $(and $(findstring $1,$2),$(findstring $2,$1))

# CI sets WERROR=1; users' builds only warn.
C_LANGUAGE := -std=c11 -D_GNU_SOURCE
C_WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)

# V=1 shows each command.
Q := $(if $(V),,@)

empty :=
space := $(empty) $(empty)
comma := ,

# The text $1, or the unexpanded value of the variable named $1, as one shell word.
shell_word = '$(subst ','\'',$1)'
quoted = $(call shell_word,$(value $1))

# Stops with the valid choices unless all of $2, things of kind $1, are among $3.
must_be_among = $(if $(filter-out $3,$2),$(error unknown $1 '$(filter-out $3,$2)'; choose from: $3))

# $(OUT)/lib/libboxroot_<name>.a, for each folder of strategies.
#
# A strategy is the C files of its folder. Its strategy.mk, if it has one, may set
#   <name>.base        another strategy, whose C files it takes too
#   <name>.flags       compiler flags for all of them
#   <name>.beside      further objects for its archive, which a link may take alone
#   <name>.link_flags  what a program's link needs besides the archive
# and add the names of build parameters to PARAMETERS.

strategy_folders := $(wildcard impl/strategies/* tests/strategies/*)
STRATEGIES := $(sort $(notdir $(filter impl/%,$(strategy_folders))))
TEST_STRATEGIES := $(sort $(notdir $(filter tests/%,$(strategy_folders))))
PARAMETERS := POOL_LOG_SIZE CHUNK_LOG_SIZE
strategy_settings := $(wildcard $(strategy_folders:=/strategy.mk))
include $(strategy_settings)

IMPL_CPPFLAGS := -Iimpl $(addprefix -D,$(filter $(addsuffix =%,$(PARAMETERS)),$(PARAMS)))

# Without the plugin, ar cannot index LTO objects.
lto_plugin := $(wildcard $(shell $(CC) -print-file-name=liblto_plugin.so))
archive = rm -f $@ && ar rcs $(addprefix --plugin ,$(lto_plugin)) $@ $1

# The core has no fast path, so it is compiled once for all strategies, and not again at each link.
core_sources := $(wildcard impl/core/*.c impl/runtime/ocaml$(OCAML_MAJOR)*.c) impl/runtime/rival.c
core_sources += $(if $(filter pic,$(VARIANT)),impl/runtime/version_check.c)
core_objects := $(core_sources:%.c=$(OUT)/obj/%.o)
$(core_objects): CPPFLAGS += $(IMPL_CPPFLAGS)
$(core_objects): CFLAGS += -fno-lto

sources_of = $(wildcard $(addsuffix /*.c,$(filter %/$1 %/$($1.base),$(strategy_folders))))
objects_of = $(patsubst %.c,$(OUT)/strategies/$1/%.o,$(call sources_of,$1))

# With descriptors, finding a thread-local spills no register. Only the fast paths use them: before
# 2.40, glibc's x86-64 resolver may clobber vector registers, and none is live at a function's entry.
tls_descriptors := $(if $(filter pic,$(VARIANT)), \
  $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),-mtls-dialect=gnu2))

# The stem is <name>/<path of the source>.
stem_name = $(firstword $(subst /, ,$*))
stem_source = $(patsubst $(stem_name)/%,%.c,$*)
$(OUT)/strategies/%.o: $$(stem_source) $(strategy_settings) $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(COMPILE_C) $(IMPL_CPPFLAGS) $(tls_descriptors) -DRBX_NAME='"$(stem_name)"' \
	  $($(stem_name).flags)

# An archive to install is one object, so that no link leaves the version check out and only
# boxroot_* need be global. A linker quotes the object's name in its errors.
sealed = $(OUT)/strategies/$*/built_for_OCaml_$(OCAML_VERSION).o
define seal
$(Q)$(CC) -r -nostdlib $1 -o $2
$(Q)objcopy --wildcard --keep-global-symbol='boxroot_*' $2
endef
define seal_and_archive
$(call seal,$(filter-out $($*.beside),$^),$(sealed))
$(Q)$(call archive,$(sealed) $($*.beside))
endef

# The replacement for the runtime's global roots. Like the runtime's, its functions are never inlined.
dropin_objects := $(patsubst %.c,$(OUT)/obj/%.o,$(wildcard impl/dropin/*.c))
$(dropin_objects): CPPFLAGS += $(IMPL_CPPFLAGS)
$(dropin_objects): CFLAGS += -fno-lto
$(dropin.beside): $(dropin_objects) $(filter %/version_check.o,$(core_objects))
	$(call seal,$^,$@)

$(patsubst %,$(OUT)/lib/libboxroot_%.a,$(STRATEGIES) $(TEST_STRATEGIES)): \
  $(OUT)/lib/libboxroot_%.a: $$(call objects_of,$$*) $(core_objects) $$($$*.beside)
	@mkdir -p $(@D)
	$(if $(filter pic,$(VARIANT)),$(seal_and_archive),$(Q)$(call archive,$^))

# Where supported.h chooses the fallback, it is what users get under the name of each strategy. It has
# a folder of its own, so that no benchmark takes it for one.
portable = $(filter 1,$(lastword $(shell echo BOXROOT_PORTABLE | \
  $(CC) $(CPPFLAGS) -E -P -include impl/runtime/supported.h -)))
portable_objects := $(patsubst %.c,$(OUT)/obj/%.o,$(wildcard impl/portable/*.c))
$(portable_objects): CPPFLAGS += $(IMPL_CPPFLAGS)
$(portable_objects): CFLAGS += -fno-lto
$(OUT)/obj/portable.o: $(portable_objects) $(filter %/rival.o,$(core_objects))
	$(call seal,$^,$@)
$(OUT)/portable/libboxroot_%.a: $(OUT)/obj/portable.o
	@mkdir -p $(@D)
	$(Q)$(call archive,$^)

.PHONY: libraries
ifneq ($(filter libraries,$(MAKECMDGOALS)),)
$(call must_be_among,strategy,$(IMPL),$(STRATEGIES))
libraries: $(patsubst %,$(OUT)/$(if $(portable),portable,lib)/libboxroot_%.a,$(or $(IMPL),$(STRATEGIES)))
	@printf '%s\n' $(abspath $^)
endif

# Builds for one OCaml compiler, the ocamlopt on PATH, and one variant, into
# $(BUILD_DIR)/<ocaml>/<variant>/. The program of a workload and a strategy is bin/<workload>/<strategy>.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

include mk/common.mk

ocaml_config := $(shell ocamlopt -config | sed -n -E 's/^(version|standard_library|c_compiler): /\1=/p')
config = $(patsubst $1=%,%,$(filter $1=%,$(ocaml_config)))
OCAML_VERSION := $(call config,version)
OCAML_MAJOR := $(firstword $(subst ., ,$(OCAML_VERSION)))
OCAML_LIB := $(call config,standard_library)
# Another C compiler may have another libc and another LTO format than the runtime's.
CC := $(call config,c_compiler)

VARIANT ?= lto
VARIANTS := lto call pic probe stats debug asan tsan
$(call must_be_among,variant,$(VARIANT),$(VARIANTS))

# The limit lets the fast paths of every strategy be inlined into the stubs.
lto := -O2 -flto -flto-partition=none --param=max-inline-insns-auto=100
flags.lto := $(lto)
flags.call := -O2
# What is installed. The model is for the runtime's Caml_state; compiler.h chooses our own.
flags.pic := -O2 -fPIC -ftls-model=initial-exec -fno-semantic-interposition
flags.probe := $(lto)
flags.stats := $(lto) -DRBX_STATS=1
flags.debug := -O1 -DRBX_DEBUG=1 -DRBX_STATS=1
flags.asan := $(flags.debug) -fsanitize=address,undefined -fno-sanitize-recover=all
flags.tsan := -O1 -DRBX_STATS=1 -fsanitize=thread

# Non-empty where workloads carry the probe's listeners.
INSTRUMENTED := $(filter-out lto call pic,$(VARIANT))
# "d" where programs link OCaml's debug runtime.
RUNTIME_VARIANT := $(if $(filter debug,$(VARIANT)),d)

# OCAML_OUT holds what all variants share. Compilers named by path may have the same version.
path_mark := $(if $(findstring /,$(OCAML)),-$(firstword $(shell echo '$(OCAML_LIB)' | cksum)))
OCAML_OUT := $(BUILD_DIR)/$(OCAML_VERSION)$(path_mark)
OUT := $(OCAML_OUT)/$(subst $(space),+,$(strip $(VARIANT) $(subst =,-,$(sort $(PARAMS)))))

# CFLAGS serve for linking too, where LTO generates the code.
CFLAGS := $(C_LANGUAGE) -g -pthread -fno-strict-aliasing -fPIE $(flags.$(VARIANT))
CPPFLAGS := -DCAML_NAME_SPACE -isystem $(OCAML_LIB) -Iimpl/include
LDFLAGS :=
LDLIBS := -lm -ldl
ifneq ($(and $(CONDA_PREFIX),$(filter $(CONDA_PREFIX)/%,$(OCAML_LIB))),)
CPPFLAGS += -isystem $(CONDA_PREFIX)/include
LDFLAGS += -L$(CONDA_PREFIX)/lib -Wl,-rpath,$(CONDA_PREFIX)/lib
endif
COMPILE_C = $(CC) $(CFLAGS) $(C_WARNINGS) $(CPPFLAGS) -MMD -MP -c $< -o $@
OCAMLFLAGS := -g -strict-sequence -w +a-4-9-40-41-42-44-45-70 $(if $(WERROR),-warn-error +a)

# Whatever is compiled depends on this file, which changes with the bytes of the compiler, its
# libraries and its headers. Their dates say nothing: a package or a copy may keep old ones.
digest = $(shell cat $(sort $(wildcard $1)) </dev/null | cksum | tr ' ' -)
runtime_digest := $(call digest,$(OCAML_LIB)/libasmrun.a $(OCAML_LIB)/caml/*)
other_digest := $(call digest,$(shell command -v ocamlopt) $(OCAML_LIB)/*.a)
TOOLCHAIN := $(OCAML_OUT)/toolchain
$(call remember,$(TOOLCHAIN),$(ocaml_config) $(runtime_digest) $(other_digest))
CONFIGURATION := $(TOOLCHAIN) mk/build.mk

$(OUT)/obj/%.o: %.c $(CONFIGURATION)
	@mkdir -p $(@D)
	$(Q)$(COMPILE_C)

include impl/impl.mk mk/vendored.mk
include $(wildcard harness/*/build.mk tools/*/build.mk tests/*/build.mk)
$(call must_be_among,build parameter,$(foreach p,$(PARAMS),$(firstword $(subst =, ,$p))),$(PARAMETERS))
-include $(shell find $(OUT) -name '*.d' 2>/dev/null)

# The sizes, in words, to which the runtime confines the minor heap: Minor_heap_min rounded up to a
# page, and Minor_heap_max, of caml/config.h. OCaml 5 has no maximum.
least_minor_heap := $(if $(filter 4,$(OCAML_MAJOR)),4096,512)
most_minor_heap := $(if $(filter 4,$(OCAML_MAJOR)),268435456,0)

.PHONY: programs describe
programs: $(addprefix $(OUT)/bin/,$(PROGRAMS))
	@:

describe:
	$(info version=$(ROOTBENCH_VERSION))
	$(info ocaml=$(OCAML_VERSION))
	$(info prefix=$(realpath $(OCAML_LIB)))
	$(info digest=$(runtime_digest))
	$(info least_minor_heap=$(least_minor_heap))
	$(info most_minor_heap=$(most_minor_heap))
	$(info build_dir=$(abspath $(BUILD_DIR)))
	$(info variant=$(VARIANT))
	$(info cc=$(shell $(CC) --version | head -n 1))
	$(info cflags=$(CFLAGS))
	$(info bin=$(abspath $(OUT))/bin)
	$(info variants=$(VARIANTS))
	$(info parameters=$(PARAMETERS))
	$(info strategies=$(STRATEGIES))
	$(info test_strategies=$(TEST_STRATEGIES) $(VENDORED_STRATEGIES))
	$(info baselines=$(BASELINES))
	$(info workloads=$(WORKLOADS))
	@:

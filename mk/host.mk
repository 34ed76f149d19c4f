# Programs that link no OCaml: the driver and the unit tests. They are built with the system's
# compiler, even inside a toolchain that sets CC to its own.

# SANITIZE=1 builds them under ASan and UBSan, in a folder of their own.
HOST_OUT := $(BUILD_DIR)/host$(if $(SANITIZE),-sanitized)
host_sanitizers := $(if $(SANITIZE),-O1 -fsanitize=address$(comma)undefined -fno-sanitize-recover=all)
HOST_CC ?= $(shell command -p -v cc)
HOST_CFLAGS := $(C_LANGUAGE) $(C_WARNINGS) -O2 -g -Iharness -Itools -DROOTBENCH_VERSION='"$(ROOTBENCH_VERSION)"' \
  $(host_sanitizers)
HOST_LIBS := -ljansson -lz -lm $(host_sanitizers)
DRIVER := $(HOST_OUT)/rootbench

driver_sources := $(wildcard harness/driver/*.c harness/driver/*/*.c harness/driver/*/*/*.c \
  harness/histogram/*.c harness/trace/*.c \
  $(patsubst %,tools/%/*.c,project inject run check profile try))
driver_objects := $(driver_sources:%.c=$(HOST_OUT)/%.o)
UNIT_TESTS := $(patsubst %.c,$(HOST_OUT)/%,$(wildcard tests/unit/*_test.c))

$(HOST_OUT)/%.o: %.c mk/host.mk mk/common.mk Cargo.toml
	@mkdir -p $(@D)
	$(Q)$(HOST_CC) $(HOST_CFLAGS) -MMD -MP -c $< -o $@

$(HOST_OUT)/libdriver.a: $(filter-out %/main.o,$(driver_objects))
	$(Q)rm -f $@ && ar rcs $@ $^

$(DRIVER): $(HOST_OUT)/harness/driver/main.o $(HOST_OUT)/libdriver.a
	$(Q)$(HOST_CC) $^ $(HOST_LIBS) -o $@

$(HOST_OUT)/tests/unit/%_test: $(HOST_OUT)/tests/unit/%_test.o $(HOST_OUT)/libdriver.a
	$(Q)$(HOST_CC) $^ $(HOST_LIBS) -lcmocka -o $@

$(HOST_OUT)/tests/unit/method_test: HOST_LIBS += \
  -Wl,--wrap=measure_alone,--wrap=measure_in_turns,--wrap=machine_warm_memory

-include $(driver_objects:.o=.d) $(UNIT_TESTS:=.d)

.PHONY: driver
driver: tools ## build the rootbench program, _build/host/rootbench
	@$(MAKE_HOST) $(DRIVER)

# $(OUT)/lib/libboxroot_<name>.a for each name of EXTERNAL="name=path ...". A name may be given
# more than once, and a path is an archive, an object, a C file or a folder of them.

external_name = $(firstword $(subst =, ,$1))
external_paths = $(patsubst $1=%,%,$(filter $1=%,$(EXTERNAL)))

$(foreach entry,$(EXTERNAL), \
  $(if $(and $(findstring =,$(entry)),$(call external_paths,$(call external_name,$(entry)))),, \
    $(error EXTERNAL takes name=path, with no space in the path, not '$(entry)')))
EXTERNAL_STRATEGIES := $(sort $(foreach entry,$(EXTERNAL),$(call external_name,$(entry))))

taken_names := $(STRATEGIES) $(TEST_STRATEGIES) $(VENDORED_STRATEGIES) \
  ocaml ocaml_ref gc local control
$(foreach name,$(filter $(taken_names),$(EXTERNAL_STRATEGIES)), \
  $(error EXTERNAL: the name '$(name)' is taken; choose another))

# A macro to which its C files give a default, by #ifndef and #define, is a build parameter.
external_sources = $(wildcard $(foreach path,$1,$(filter %.c,$(path)) $(path)/*.[ch]))
external_parameters = $(shell awk -f harness/external/parameters.awk \
  $(call external_sources,$(call external_paths,$1)) </dev/null)
$(foreach name,$(EXTERNAL_STRATEGIES), \
  $(eval $(name).parameters := $(call external_parameters,$(name))) \
  $(eval PARAMETERS += $(filter-out $(PARAMETERS),$($(name).parameters))) \
  $(eval $(name).link_flags = $$(call contents,$(OUT)/lib/libboxroot_$(name).a.link_flags)))

# One whose name ends in _vendored is built as ours of mk/vendored.mk are: with OCaml's usual flags
# and no LTO, and with its own boxroot.h and cflags for the workloads' stubs.
external_folders = $(sort $(foreach path,$(call external_paths,$1), \
  $(if $(wildcard $(path)/.),$(path),$(dir $(path)))))
external_header_flags = -w -include caml/mlvalues.h \
  $(foreach folder,$(call external_folders,$1), \
  -I$(folder) $(shell cat $(folder)/cflags 2>/dev/null))
$(foreach name,$(filter %_vendored,$(EXTERNAL_STRATEGIES)), \
  $(eval $(call vendored_stub_rule,$(name),$(call external_header_flags,$(name)), \
    $(OUT)/lib/libboxroot_$(name).a)))
external_cflags = $(if $(filter %_vendored,$*),$(vendored_stub_flags),$(CFLAGS))

# The script looks at the files each time, and replaces the archive only if they have changed.
.PHONY: always
$(EXTERNAL_STRATEGIES:%=$(OUT)/lib/libboxroot_%.a): $(OUT)/lib/libboxroot_%.a: always \
  $(core_objects)
	@mkdir -p $(@D)
	$(Q)COMPILE='$(CC) $(external_cflags) -std=gnu11 $(CPPFLAGS) $(addprefix -D,$(filter $(addsuffix =%,$($*.parameters)),$(PARAMS)))' \
	  PLUGIN='$(lto_plugin)' RUNTIME=$(runtime_digest) CORE='$(core_objects)' \
	  DROPIN_FLAGS='$(IMPL_CPPFLAGS) $(dropin.flags)' \
	  harness/external/make-archive $@ '$*' \
	  $(foreach path,$(call external_paths,$*),$(call quoted,path))

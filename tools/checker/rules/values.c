#include "checker/rules/values.h"

#include <caml/callback.h>

#include "checker/base/heap.h"
#include "checker/base/poison.h"
#include "checker/base/registry.h"
#include "checker/base/sampling.h"
#include "checker/rules/stale.h"
#include "journal/session.h"

static bool is_no_address(value v) {
  enum { LOWEST = 1 << 16, ADDRESS_BITS = 47 };
  return (uintptr_t)v < LOWEST || (uintptr_t)v >> ADDRESS_BITS != 0;
}

/* OCaml 4 allows any pointer outside its heap. OCaml 5 wants a header of the colour that it never
 * marks, as atoms and the constants of plugins have. */
static bool is_naked(value v) {
  enum { COLOUR = 3 << 8 };
  uintptr_t header;
  if (OCAML_VERSION_MAJOR < 5 || tool_journal->remarks[REMARK_OWN_FREE])
    return false;
  if (v % sizeof(value) != 0 || !checker_read_words((uintptr_t)Hp_val(v), &header, 1))
    return true;
  return (header & COLOUR) != COLOUR && Tag_hd(header) != Infix_tag;
}

/* A kind of finding, or NULL. To look at a header takes a system call. */
static const char *defect_of(value v) {
  if (Is_long(v) || v == 0)
    return NULL;
  if (is_no_address(v))
    return "malformed";
  if (checker_is_in_ocaml((uintptr_t)v)) {
    if (Is_exception_result(v))
      return "exception_result";
    return v % sizeof(value) != 0 ? "malformed" : NULL;
  }
  return checker_frame.examination != 0 && is_naked(v) ? "naked_pointer" : NULL;
}

static void check_word(value *word, const char *callee, const struct place *there) {
  checker_refuse_stale(word, callee);
  const char *defect = defect_of(*word);
  if (defect != NULL)
    checker_report_damage(defect, checker_here(callee), *there);
}

void checker_check_root(value *slot, const char *callee) { check_word(slot, callee, &NOWHERE); }

void checker_check_field(value *field, const char *callee, const struct place *there) {
  if (OCAML_VERSION_MAJOR >= 5 && *field == 0)
    checker_report_damage("malformed", checker_here(callee), *there);
  check_word(field, callee, there);
}

bool checker_misleads_collector(value word) {
  return OCAML_VERSION_MAJOR >= 5 && !checker_is_poisoned((uintptr_t)word) &&
         (word == 0 || defect_of(word) != NULL);
}

/* A value that is not known to be a block is given the benefit of the doubt. */
static bool may_have_tag(value v, tag_t tag) {
  return Is_block(v) && v != 0 && (!checker_is_in_ocaml((uintptr_t)v) || Tag_val(v) == tag);
}

static bool has_shape(value v, int shape) {
  switch (shape) {
  case CLOSURE: return may_have_tag(v, Closure_tag) || may_have_tag(v, Infix_tag);
  case CONSTRUCTOR: return may_have_tag(v, Object_tag);
  case EXCEPTION:
    return may_have_tag(v, Object_tag) ||
           (may_have_tag(v, 0) && Wosize_val(v) > 0 && may_have_tag(Field(v, 0), Object_tag));
  default: return true;
  }
}

void checker_check_arguments(const struct call *call) {
  const struct api_function *function = call->function;
  for (size_t i = 0; i < call->argument_count; i++)
    if (function->values >> i & 1)
      checker_check_root(&call->arguments[i], function->name);
  for (int i = 0; function->takes_array && i < (int)call->arguments[1]; i++)
    checker_check_root((value *)call->arguments[2] + i, function->name);
  if (function->first == ANY_VALUE || function->first == SIZE ||
      defect_of(call->arguments[0]) != NULL || has_shape(call->arguments[0], function->first))
    return;
  checker_report(function->first == CLOSURE ? "not_closure" : "not_exception",
                 checker_here(function->name), NOWHERE);
}

/* An unboxed result may be any number. The driver tells the two apart, by the stub's `external`. */
void checker_check_result(value *result) {
  if (checker_frame.examination != 0)
    checker_refuse_stale_result(result);
  bool is_null = OCAML_VERSION_MAJOR >= 5 && *result == 0;
  if ((is_null || defect_of(*result) != NULL) && !checker_is_poisoned((uintptr_t)*result) &&
      checker_count(OF_RESULT, checker_frame.stub, 0) == 1)
    checker_report("malformed_result", checker_place(0, checker_frame.stub, NULL),
                   checker_place(checker_ocaml_caller(), 0, NULL));
}

void checker_check_padding(value block, const struct place *there) {
  if (Tag_val(block) != String_tag)
    return;
  mlsize_t last = Bosize_val(block) - 1, padding = Byte_u(block, last);
  if (padding > last || Byte_u(block, last - padding) != 0)
    checker_report("string_overrun", checker_here(NULL), *there);
}

/* A generational root was checked when the runtime was told of its value, but could be 0 then.
 * OCaml 5 skips a local root that is 0, and follows a global one. */
static void check_global_root(const struct global_root *root, const char *callee) {
  if (OCAML_VERSION_MAJOR >= 5 && *root->slot == 0)
    checker_report_damage("null_root", checker_registration_of(root), checker_here(callee));
  else if (root->kind == PLAIN_ROOT)
    checker_check_root(root->slot, callee);
}

void checker_check_newest_global_roots(const char *callee) {
  enum { NEWEST = 256 };
  if (!checker_is_alone())
    return;
  checker_lock_registry();
  for (enum root_kind kind = PLAIN_ROOT; kind <= GENERATIONAL_ROOT; kind++) {
    size_t count = checker_root_count(kind);
    for (size_t age = 1; age <= count && age <= NEWEST && !checker_has_damage(); age++)
      check_global_root(checker_root_at(kind, count - age), callee);
  }
  checker_unlock_registry();
}

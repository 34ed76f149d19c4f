#include "checker/rules/assignments.h"

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "journal/table.h"

void runtime_caml_modify_generational_global_root(value *, value);

enum { ROOTS_AT_A_TIME = 256 };

/* Includes every generational root whose value is young, or unknown since a minor collection. */
static value **young_slots;
static size_t young_count, young_room;

void checker_see_root(struct global_root *root) {
  root->seen = *root->slot;
  if (!rbx_lock_may_be_held() || !rbx_is_young(root->seen))
    return;
  young_slots = tool_with_room(young_slots, &young_room, young_count, sizeof *young_slots);
  young_slots[young_count++] = root->slot;
}

/* A root is reported for the first assignment that is noticed among those of its site. */
void checker_check_assignment(struct global_root *root, const char *callee) {
  static struct table reported;
  value now = *root->slot;
  if (now == root->seen || root->seen == UNKNOWN_VALUE)
    return;
  if (checker_points(now) || checker_points(root->seen)) {
    if (tool_insert(&reported, root->registered_at) != NULL)
      checker_report("assigned", checker_here(callee), checker_registration_of(root));
    *root->slot = root->seen;
    runtime_caml_modify_generational_global_root(root->slot, now);
  }
  checker_see_root(root);
}

/* Each call goes on where the last one stopped. */
static void check_assignments(size_t most) {
  static size_t next;
  size_t count = checker_root_count(GENERATIONAL_ROOT);
  for (size_t i = 0; i < most && i < count; i++) {
    struct global_root *root = checker_root_at(GENERATIONAL_ROOT, next++ % count);
    if (root->seen == UNKNOWN_VALUE && checker_is_alone())
      checker_see_root(root);
    checker_check_assignment(root, NULL);
  }
}

/* At a stub's first returns, so that the finding can name the stub. */
void checker_check_some_assignments(void) {
  enum { CHECKED_RETURNS = 64 };
  if (checker_root_count(GENERATIONAL_ROOT) == 0 || !checker_is_alone() ||
      checker_count(OF_ASSIGNMENTS, checker_frame.stub, 0) > CHECKED_RETURNS)
    return;
  checker_lock_registry();
  check_assignments(ROOTS_AT_A_TIME);
  checker_unlock_registry();
}

static void before_minor_scan(void) {
  check_assignments(ROOTS_AT_A_TIME);
  size_t kept = 0;
  for (size_t i = 0; i < young_count; i++) {
    struct global_root *root = checker_find_root(GENERATIONAL_ROOT, young_slots[i]);
    if (root == NULL || root->seen == UNKNOWN_VALUE)
      continue;
    checker_check_assignment(root, NULL);
    root->seen = UNKNOWN_VALUE;
    young_slots[kept++] = root->slot;
  }
  young_count = kept;
}

static void before_compaction(void) {
  for (size_t i = 0; i < checker_root_count(GENERATIONAL_ROOT); i++) {
    struct global_root *root = checker_root_at(GENERATIONAL_ROOT, i);
    if (checker_points(root->seen))
      root->seen = UNKNOWN_VALUE;
  }
}

void checker_check_assignments_before(const struct rbx_scan *scan) {
  checker_lock_registry();
  if (scan->kind == RBX_SCAN_MINOR)
    before_minor_scan();
  else if (checker_is_alone() || scan->kind == RBX_SCAN_MARK)
    check_assignments(SIZE_MAX);
  if (scan->kind == RBX_SCAN_OTHER)
    before_compaction();
  checker_unlock_registry();
}

/* Another domain may have resumed, and given a root a young value. */
void checker_global_roots_were_promoted(void) {
  checker_lock_registry();
  size_t kept = 0;
  for (size_t i = 0; i < young_count; i++) {
    struct global_root *root = checker_find_root(GENERATIONAL_ROOT, young_slots[i]);
    if (root != NULL && root->seen == UNKNOWN_VALUE)
      root->seen = *root->slot;
    if (root != NULL && rbx_is_young(root->seen))
      young_slots[kept++] = root->slot;
  }
  young_count = kept;
  checker_unlock_registry();
}

/* unique_boxroot, on a stand-in for the library that knows every live root. */
#include <cassert>
#include <set>
#include <type_traits>
#include <utility>

#include <boxroot.hpp>

static std::set<value *> live;
static bool refusing;

boxroot boxroot_create(value v) {
  return refusing ? nullptr : reinterpret_cast<boxroot>(*live.insert(new value(v)).first);
}

void boxroot_delete(boxroot root) {
  assert(live.count(reinterpret_cast<value *>(root)) == 1);
  live.erase(reinterpret_cast<value *>(root));
  delete reinterpret_cast<value *>(root);
}

/* Always replaces the handle, as any strategy may. */
bool boxroot_modify(boxroot *root, value v) {
  boxroot moved = boxroot_create(v);
  if (moved == nullptr)
    return false;
  boxroot_delete(*root);
  *root = moved;
  return true;
}

static_assert(sizeof(unique_boxroot) == sizeof(value), "it is one word");
static_assert(!std::is_copy_constructible<unique_boxroot>::value, "it is not copied");
static_assert(!std::is_copy_assignable<unique_boxroot>::value, "it is not copied");
static_assert(std::is_nothrow_move_constructible<unique_boxroot>::value, "containers move it");
static_assert(!std::is_convertible<value, unique_boxroot>::value, "rooting is spelt out");

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move): what is left is under test
static void moves() {
  unique_boxroot first(1), second(std::move(first)), third(3);
  assert(!first && second.get() == 1 && live.size() == 2);
  third = std::move(second);
  assert(!second && *third.get_ref() == 1 && live.size() == 1);
  unique_boxroot &itself = third;
  third = std::move(itself);
  std::swap(first, third);
  assert(first.get() == 1 && !third && live.size() == 1);
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

static void sets_and_hands_over() {
  unique_boxroot owner, heir(7);
  bool made = owner.set(3), modified = owner.set(5);
  assert(made && modified && owner.get() == 5 && live.size() == 2);
  heir.reset(owner.release());
  assert(!owner && heir.get() == 5 && live.size() == 1);
  heir.reset();
  assert(!heir && live.empty());
}

static void survives_failure() {
  unique_boxroot full(1);
  refusing = true;
  unique_boxroot empty(3);
  bool made = empty.set(3), modified = full.set(3);
  refusing = false;
  assert(!made && !empty && !modified && full.get() == 1);
}

int main() {
  for (auto test : {moves, sets_and_hands_over, survives_failure}) {
    test();
    assert(live.empty());
  }
}

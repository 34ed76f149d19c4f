/* An owner for a root of boxroot.h, in C++11. It never throws: an exception must not cross OCaml's
 * frames. */
#ifndef BOXROOT_HPP
#define BOXROOT_HPP

#include "boxroot.h"

/* Holds one root, or is empty. Making, reading and setting a value need the runtime lock; moving
 * and destroying are for any thread. */
class unique_boxroot {
public:
  unique_boxroot() noexcept = default;

  /* Is empty if boxroot_create fails, and errno says why. */
  explicit unique_boxroot(value v) noexcept : root(boxroot_create(v)) {}

  unique_boxroot(const unique_boxroot &) = delete;
  unique_boxroot &operator=(const unique_boxroot &) = delete;

  unique_boxroot(unique_boxroot &&other) noexcept : root(other.release()) {}
  unique_boxroot &operator=(unique_boxroot &&other) noexcept {
    reset(other.release());
    return *this;
  }

  ~unique_boxroot() { reset(); }

  explicit operator bool() const noexcept { return root != nullptr; }

  /* Not for an empty owner. */
  value get() const noexcept { return boxroot_get(root); }
  value const *get_ref() const noexcept { return boxroot_get_ref(root); }

  /* Modifies the root, or creates one. On failure changes nothing and sets errno. */
  bool set(value v) noexcept {
    return root != nullptr ? boxroot_modify(&root, v) : (root = boxroot_create(v)) != nullptr;
  }

  /* Deletes the root, and owns `adopted` instead. */
  void reset(boxroot adopted = nullptr) noexcept {
    if (root != nullptr)
      boxroot_delete(root);
    root = adopted;
  }

  /* Leaves the root to the caller. */
  boxroot release() noexcept {
    boxroot released = root;
    root = nullptr;
    return released;
  }

private:
  boxroot root = nullptr;
};

#endif

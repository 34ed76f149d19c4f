/* Keeps OCaml strings in a std::map, across collections that move them. */
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>

#include <boxroot.hpp>
#include <caml/alloc.h>
#include <caml/callback.h>

static value call(const char *function, value argument) {
  return caml_callback(*caml_named_value(function), argument);
}

static void keep(unique_boxroot &root, value v) {
  if (!root.set(v)) {
    std::cerr << boxroot_error_string() << '\n';
    std::exit(EXIT_FAILURE);
  }
}

static void shout_some_words() {
  std::map<std::string, unique_boxroot> words;
  for (const char *word : {"minor", "major", "root"})
    keep(words[word], caml_copy_string(word));
  call("compact", Val_unit);

  for (auto &[word, root] : words)
    keep(root, call("shout", root.get()));
  words.erase("minor");
  call("compact", Val_unit);

  for (const auto &[word, root] : words)
    std::cout << word << " is now " << String_val(root.get()) << '\n';
}

int main(int, char **argv) {
  caml_startup(argv);
  shout_some_words();
  caml_shutdown();
  boxroot_teardown();
}

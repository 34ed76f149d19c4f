# shellcheck shell=bash
# What the tests of an installation share.
. tests/tap.sh

scripts/need clients || exit 1

# Every tree made here uses the checkout's compilers, and its own idea of where to build.
export TOOLCHAINS=${TOOLCHAINS:-$PWD/_toolchains} XDG_CACHE_HOME=$scratch/cache
unset BUILD_DIR ROOTBENCH_HOME

# use_prefix FOLDER: pkg-config finds that installation and no other.
use_prefix() {
  prefix=$1
  export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=
}

# enter_example NAME: moves into a fresh copy of an installed example.
enter_example() {
  local copy
  copy=$(mktemp -d -p "$scratch")
  cp -r "$prefix/share/rootbench/examples/$1/." "$copy"
  cd "$copy" || return
}

# prints LINE... -- COMMAND...: the command succeeds, with exactly these lines on stdout.
prints() {
  local lines=() output
  while [[ $1 != -- ]]; do
    lines+=("$1")
    shift
  done
  output=$("${@:2}")
  diff <(printf '%s\n' "${lines[@]}") - <<<"$output"
}

# rings COMMAND...: the command does what examples/timers should.
rings() {
  prints 'timer 10 rings' 'timer 20 rings' 'timer 30 rings' 'the last timer is dropped' -- "$@"
}

# A git repository of the working tree, made in two steps so that a test can add to it.
origin=$scratch/origin

copy_to_origin() {
  mkdir "$origin"
  git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$origin"
}

commit_origin() {
  git -C "$origin" init -q -b main
  git -C "$origin" add -A -f
  git -C "$origin" -c user.name=test -c user.email= commit -q -m test
}

# from_manual SECTION LANGUAGE: that section's code in docs/libraries.md, with the origin for URL.
from_manual() {
  sed -n "/^#* $1\$/,/^##/{/^\`\`\`$2\$/,/^\`\`\`/{/^\`\`\`/d;s|URL|file://$origin|;p}}" \
    "$origin/docs/libraries.md" | grep .
}

switch=$scratch/opam/test
use_our_opam() { export OPAMROOT=${switch%/*} OPAMYES=1 OPAMROOTISOK=1; }

# Makes $switch. Its only repository is one of ours, whose packages stand for the tools on PATH.
new_switch() {
  local repository=$scratch/repository package
  for package in "ocaml/ocaml.$(ocamlopt -version)" dune/dune.2.9; do
    mkdir -p "$repository/packages/$package"
    echo 'opam-version: "2.0"' | tee "$repository/repo" >"$repository/packages/$package/opam"
  done
  use_our_opam
  opam init --bare --no-setup --disable-sandboxing ours "$repository"
  opam switch create --empty "${switch##*/}"
}

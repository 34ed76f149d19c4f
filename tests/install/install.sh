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

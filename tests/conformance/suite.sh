# shellcheck shell=bash
# What the tests of the conformance suite share.
# shellcheck source=tests/tap.sh
. tests/tap.sh

read -r -a strategies <<<"$(described strategies)"
ocaml_major=$(described ocaml | cut -d . -f 1)
export ocaml_major

# use_variant VARIANT STRATEGY...: builds the suite, for the functions below.
use_variant() {
  local variant=$1
  shift
  programs=$(described bin VARIANT="$variant")/conformance
  check "the suite builds with VARIANT=$variant" \
    make -s programs VARIANT="$variant" PROGRAMS="${*/#/conformance/}"
}

# suite STRATEGY ARGUMENT...: the timeout is long because the machine may be loaded. Sanitizers
# need a narrower address space than some kernels randomise over.
suite() {
  local launcher=()
  if [[ $programs == */[at]san/* ]] && setarch -R true 2>/dev/null; then
    launcher=(setarch -R)
  fi
  "${launcher[@]}" "$programs/$1" --timeout 120 "${@:2}"
}

# passes STRATEGY [SCENARIO...]: shows all but the rows that passed or were skipped.
passes() {
  suite "$@" | grep -v -E '^\w+ +\w+ +(ok$|skipped )'
}

# fails STRATEGY SCENARIO [PATTERN]: the scenario is reported as failed, with that in its detail.
fails() {
  refuses "^$2 +[a-z]+ +failed .*${3:-}" suite "$1" "$2"
}

# check_each_passes WHAT [SCENARIO...]
check_each_passes() {
  local strategy
  for strategy in "${strategies[@]}"; do
    check "$strategy $1" passes "$strategy" "${@:2}"
  done
}

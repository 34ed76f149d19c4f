# shellcheck shell=bash
# What the tests of the conformance suite share.
# shellcheck source=tests/tap.sh
. tests/tap.sh

read -r -a strategies <<<"${SUITE_IMPL:-$(described strategies)}"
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

# The skipped rows that this compiler and variant account for, as patterns. Those that a strategy's
# own limits account for are checked by support/skips.ml.
due_skips() {
  local any='\w+' row='^%s +\w+ +skipped +%s\n'
  # shellcheck disable=SC2059
  skips() { printf "$row" "$@"; }
  skips "$any" 'it is built without thread checks' \
    'memory_exhausted\w*' 'the runtime (raises|aborts)' \
    'statistics_(of_operations|across_domains)' 'only VARIANT=stats counts'
  if [[ $ocaml_major == 4 ]]; then
    skips "$any" 'OCaml 4 has no'
  else
    skips 'initial_thread_\w+' "OCaml 5's initial thread" 'large_blocks_\w+' 'it does not claim to guard'
  fi
  [[ $(ocamlopt -version) != 5.[012].* ]] || skips crowd_under_memprof 'OCaml 5.0 to 5.2'
  [[ $programs != */[at]san/* ]] || skips '(memory|addresses|deferred)_\w+' 'the sanitizer'
  [[ $programs != */[at]san/* && $(uname -m) == x86_64 ]] || skips 'overtaken_\w+' '(only x86|the sanitizer)'
  [[ -z ${QEMU_LD_PREFIX:-} ]] || skips '(memory|addresses|deferred)_\w+' 'the emulator'
  [[ -e $(ocamlopt -where)/libasmrund.a ]] || skips "$any" 'this compiler has no debug runtime'
}

# Reads the suite's table, and fails if it has any other skip. Shows all but the rows that are fine.
skips_only_what_is_due() {
  grep -v -E -e '^\w+ +\w+ +ok$' -f <(due_skips) | tee "$scratch/rows"
  ! grep -q -E '^\w+ +\w+ +skipped ' "$scratch/rows"
}

# passes STRATEGY [SCENARIO...]
passes() {
  suite "$@" | skips_only_what_is_due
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

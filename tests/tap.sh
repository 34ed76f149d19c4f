# shellcheck shell=bash
# Sourced by each *.test script, which runs in the repository's root, inside the toolchain.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
test_number=0

# check DESCRIPTION COMMAND...: passes if the command does. A function runs in a subshell under
# `set -e`, so each of its lines is an assertion (but for one negated with `!`: use `refuses`).
check() {
  local description=$1 status
  shift
  test_number=$((test_number + 1))
  (
    set -eE -o pipefail
    trap 'echo "line $LINENO: $BASH_COMMAND" >&2' ERR
    "$@"
  ) >"$scratch/check.log" 2>&1
  status=$?
  if ((status == 0)); then
    echo "ok $test_number - $description"
  else
    echo "not ok $test_number - $description"
    tail -n 40 "$scratch/check.log" | sed 's/^/# /'
  fi
}

# skip DESCRIPTION REASON
skip() {
  test_number=$((test_number + 1))
  echo "ok $test_number - $1 # SKIP $2"
}

# refuses PATTERN COMMAND...: the command fails, and its output matches the extended regex.
refuses() {
  local pattern=$1 output
  shift
  if output=$("$@" 2>&1); then
    echo "succeeded: $*" >&2
    return 1
  fi
  grep -q -E -e "$pattern" <<<"$output" || {
    echo "no '$pattern' in: $output" >&2
    return 1
  }
}

# described KEY [MAKE VARIABLE...]: one value of `make describe`.
described() {
  make -s describe "${@:2}" | sed -n "s/^$1=//p"
}

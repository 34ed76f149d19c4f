# shellcheck shell=bash
# Sourced first by each test script, from the repository's root. A script fails if a check does, and
# if any command outside the checks does. With ONLY=TEXT, it runs the checks whose description has
# that text, and those that prepare for others.

# Run directly, the script starts again with the driver built and the compiler chosen.
[[ -n ${ROOTBENCH:-} ]] || exec make -s test TESTS="$0"

shopt -s inherit_errexit
scratch=$(mktemp -d)
test_number=0 failed_tests=0 chosen_checks=0 tap_only=${ONLY:-}
unset ONLY

# tap_result ok|'not ok' DESCRIPTION
tap_result() {
  test_number=$((test_number + 1))
  [[ $1 == ok ]] || failed_tests=$((failed_tests + 1))
  echo "$1 $test_number - $2"
}

# A failure in $(...) or <(...) need not reach the command around it, so each leaves a note. A
# writer whose reader has had enough has not failed.
note_failure() {
  local status=$1 killed_by_sigpipe=141
  ((status == killed_by_sigpipe)) || echo "${BASH_SOURCE[1]}:${BASH_LINENO[0]}: $2" >>"$tap_failures"
}

tap_finish() {
  local status=$?
  if [[ -s $tap_failures ]]; then
    tap_result 'not ok' 'a command outside the checks failed'
    sed 's/^/# /' "$tap_failures"
  fi
  [[ -z $tap_only ]] || ((chosen_checks > 0)) || tap_result 'not ok' "no check has '$tap_only' in its description"
  echo "1..$test_number"
  rm -rf "$scratch"
  exit $((status != 0 || failed_tests > 0))
}

tap_failures=$scratch/script.failures
set -E
trap 'note_failure $? "$BASH_COMMAND"' ERR
trap tap_finish EXIT

# prepare DESCRIPTION COMMAND...: a check that later ones rely on.
prepare() {
  local description=$1 tap_failures=$scratch/$test_number.failures
  shift
  (
    set -e -o pipefail
    "$@"
  ) >"$scratch/check.log" 2>&1
  # In a condition, `set -e` would be off within the command.
  local status=$?
  if ((status == 0)) && [[ ! -s $tap_failures ]]; then
    tap_result ok "$description"
  else
    tap_result 'not ok' "$description"
    touch "$tap_failures"
    { tail -n 40 "$scratch/check.log" && head -n 3 "$tap_failures"; } | sed 's/^/# /'
  fi
}

# check DESCRIPTION COMMAND...: passes if the command does. A function runs in a subshell under
# `set -e`, so each of its lines is an assertion (but for one negated with `!`: use `refuses`).
check() {
  [[ $1 == *"$tap_only"* ]] || return 0
  chosen_checks=$((chosen_checks + 1))
  prepare "$@"
}

# skip DESCRIPTION REASON
skip() {
  [[ $1 == *"$tap_only"* ]] || return 0
  chosen_checks=$((chosen_checks + 1))
  tap_result ok "$1 # SKIP $2"
}

# matches ARGUMENT...: grep, for where no match is a right answer.
matches() {
  grep "$@" || (($? == 1))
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

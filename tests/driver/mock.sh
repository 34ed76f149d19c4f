# shellcheck shell=bash
# Sourced by the driver's tests. They run the real driver and hyperfine on a mock source tree, with
# the workloads alpha (which has a cases.ini) and beta (which has none).
. tests/tap.sh

checkout=$PWD
unset OCAML OCAMLRUNPARAM CAMLRUNPARAM

# Makes a fresh tree and moves into an empty folder beside it. Each test starts with this.
mock_tree() {
  local base
  base=$(mktemp -d -p "$scratch")
  export ROOTBENCH_HOME=$base/tree MOCK_LOG=$base/log
  mkdir -p "$base"/{work,tree/{harness,scripts,workloads/{alpha,beta}}}
  cp "$checkout/tests/driver/mock/Makefile" "$ROOTBENCH_HOME"
  cp -r "$checkout"/tests/driver/mock/{workload,conformance} "$checkout/harness/experiments" \
    "$ROOTBENCH_HOME/harness"
  # Without this limit, a noisy machine gets no more rounds than a quiet one.
  sed -i '/^most_seconds/d' "$ROOTBENCH_HOME/harness/experiments/default.ini"
  cp "$checkout"/scripts/{need,work} "$ROOTBENCH_HOME/scripts"
  printf '%s\n' '[small]' 'profile = smoke' 'n = 1' '[large]' 'profile = default, paper' \
    'strategies = all, local, -lists' 'n = 2, 3' >"$ROOTBENCH_HOME/workloads/alpha/cases.ini"
  mkdir -p "$ROOTBENCH_HOME/harness/probe/roots"
  cp "$checkout/harness/probe/roots/local.ini" "$ROOTBENCH_HOME/harness/probe/roots"
  : >"$MOCK_LOG"
  cd "$base/work" || return
}

# experiment LINE...: writes e.ini.
experiment() {
  printf '%s\n' "$@" >e.ini
}

# bench OPTION...: a run named r, without its report.
bench() {
  "$ROOTBENCH" run --no-report --run r "$@"
}

dry_run() {
  "$ROOTBENCH" run --dry-run "$@"
}

# samples FILTER [RUN], meta FILTER [RUN]: jq on all of a run's samples, or on its meta.json.
samples() {
  jq -s -r -c "$1" "results/${2:-r}/samples.jsonl"
}

meta() {
  jq -r -c "$1" "results/${2:-r}/meta.json"
}

# is ACTUAL EXPECTED
is() {
  [[ $1 == "$2" ]] || {
    printf 'got:      %s\nexpected: %s\n' "$1" "$2" >&2
    return 1
  }
}

# exits STATUS COMMAND...
exits() {
  local status=0
  "${@:2}" || status=$?
  is "$status" "$1"
}

# eventually COMMAND...: the command succeeds within a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.02
  done
}

# A mock program hangs, with its child and grandchild.
is_hanging() {
  [[ -e $MOCK_LOG.pids && $(wc -w <"$MOCK_LOG.pids") -ge 3 ]]
}

# None of them is left.
all_gone() {
  local pid
  for pid in $(<"$MOCK_LOG.pids"); do
    [[ ! -e /proc/$pid ]] || return 1
  done
}

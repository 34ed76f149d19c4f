# shellcheck shell=bash
# What the tests of `rootbench try` share.
. tests/tap.sh

checkout=$PWD

# enter_copy FOLDER...: moves into a fresh copy of what those folders hold.
enter_copy() {
  local project folder
  project="$(mktemp -d -p "$scratch")/my project's"
  mkdir "$project"
  for folder in "$@"; do
    cp -r "$checkout/$folder/." "$project"
  done
  cd "$project" || return
}

enter_project() {
  enter_copy tests/try/program
}

# try OPTION... -- PROGRAM...: one round, as the run `it`, in place of any earlier one.
try() {
  rm -rf results/it plots/it
  "$ROOTBENCH" try --run it --rounds 1 "$@"
}

# outcomes_are 'STRATEGY:STATUS ...' [RUN]
outcomes_are() {
  diff <(echo "$1") <(jq -s -r 'map(.strategy + ":" + .status) | unique | join(" ")' \
    "results/${2:-it}/samples.jsonl")
}

# has_figures STRATEGY [RUN]: its time, peak memory and pauses are in the summary.
has_figures() {
  local metric
  for metric in time peak_memory pause_max; do
    grep -q ",$1,$metric," "results/${2:-it}/summary.csv"
  done
}

# Every file, link and folder of the project, but for the run's own.
files() {
  find . -mindepth 1 \( -name results -o -name plots \) -prune -o -printf '%p %i %s %T@ %m\n' | sort
}

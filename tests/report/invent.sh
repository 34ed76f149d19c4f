# shellcheck shell=bash
# Sourced after tap.sh, for runs whose right answers are known.
: "${scratch:?}"

# invent NAME META COST [PROBE]: writes the run $scratch/NAME. Each argument is a filter over the
# definitions of invented.jq.
invent() {
  local run=$scratch/$1
  mkdir -p "$run"
  jq -n -L tests/report "include \"invented\"; $2" >"$run/meta.json"
  jq -c -L tests/report "include \"invented\"; samples($3; ${4:-null})" "$run/meta.json" \
    >"$run/samples.jsonl"
}

# edit FILE FILTER: rewrites a file of a run, such as "name/samples.jsonl".
edit() {
  jq -c "${@:2}" "$scratch/$1" >"$scratch/edited"
  mv "$scratch/edited" "$scratch/$1"
}

# report NAME [OPTION...]: figures go to $scratch/NAME/plots, and the table to $scratch/NAME/table.
report() {
  "$ROOTBENCH" report --plots "$scratch/$1/plots" "${@:2}" "$scratch/$1" >"$scratch/$1/table"
}

# says FILE TEXT: the file of a run holds the text.
says() {
  grep -q -F -e "$2" "$scratch/$1" || { echo "no '$2' in $1" >&2 && false; }
}

lacks() {
  [[ -s $scratch/$1 ]] && ! grep -F -e "$2" "$scratch/$1"
}

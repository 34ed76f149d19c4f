# shellcheck shell=bash
# Sourced by the tests of the workloads and of the probe.
# shellcheck source=tests/tap.sh
. tests/tap.sh

# build VARIANT WORKLOADS STRATEGIES: builds each pair, and sets $bin to their folder.
build() {
  local programs=() workload strategy
  for workload in $2; do
    for strategy in $3; do programs+=("$workload/$strategy"); done
  done
  make -s programs VARIANT="$1" PROGRAMS="${programs[*]}" >&2 || exit 1
  # shellcheck disable=SC2034
  bin=$(described bin VARIANT="$1")
}

# holds FILTER [JQ ARGUMENT...]: the filter is true of the JSON on standard input. In it, m("name")
# is a metric's value, and fails if there is none.
holds() {
  local json
  json=$(cat)
  jq -e "${@:2}" 'def m(name): .metrics[name].value // error("no metric \(name)"); '"$1" \
    <<<"$json" | grep -q -x true || {
    echo "not true: $1"
    jq -c 'del(.series, .histograms[]?.buckets)' <<<"$json"
    return 1
  } >&2
}

has_domains() { [[ $(ocamlopt -version) != 4.* ]]; }

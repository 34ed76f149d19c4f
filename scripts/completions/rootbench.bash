# shellcheck shell=bash
# Completes the commands and options that rootbench's help lists, and otherwise the names of files.

_rootbench() {
  local rootbench=${COMP_WORDS[0]/#\~\//$HOME/} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$rootbench" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
  elif [[ $2 == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *' -- '* ]]; then
    choices=$("$rootbench" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2" || true)
}

complete -o default -F _rootbench rootbench

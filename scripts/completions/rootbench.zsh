#compdef rootbench
# Completes the commands and options that rootbench's help lists, and otherwise the names of files.

local -a choices
if ((CURRENT == 2)); then
  choices=(${(f)"$(${~words[1]} --help | sed -n 's/^  \([a-z][a-z]*\)  */\1:/p')"})
  _describe command choices
elif [[ $PREFIX == -* ]] && ((${words[(i)--]} >= CURRENT)); then
  choices=(${(f)"$(${~words[1]} $words[2] --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\) [^ ]*  */\1:/p')"})
  _describe option choices
else
  _files
fi

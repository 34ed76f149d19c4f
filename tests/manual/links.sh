# shellcheck shell=bash
# Sourced by the tests of the manual, in a checkout and in an installation.

# The anchors that a Markdown renderer gives the page's headings.
anchors() {
  sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -c -d '[:alnum:]_\n-'
}

# links_work FOLDER: each link of the manual there leads to a file, and to a heading if it names one.
links_work() {
  local page link file count=0 status=0
  for page in "$1"/README.md "$1"/docs/*.md; do
    while read -r link; do
      count=$((count + 1)) file=${page%/*}/${link%%#*}
      [[ $link != '#'* ]] || file=$page
      [[ -e $file ]] && { [[ $link != *#* ]] || grep -q -x -F "${link#*#}" <(anchors "$file"); } && continue
      echo "$page: dead link $link"
      status=1
    done < <(grep -o -E '\]\([^ )]+\)' "$page" | sed 's/^](//; s/)$//')
  done
  ((count > 0 && status == 0))
}

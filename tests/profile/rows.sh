# shellcheck shell=bash
# Reads what `rootbench profile` printed to the file `out`.

# row FUNCTION COLUMN...: those columns of the function's call site.
row() {
  awk -v name="$1" -v wanted="${*:2}" '
    BEGIN { split("made peak mean longest left kind assigned function line", names) }
    $8 == name && $1 ~ /^[0-9]+$/ {
      for (i in names) cell[names[i]] = $i
      count = split(wanted, columns)
      for (i = 1; i <= count; i++) printf "%s%s", cell[columns[i]], i < count ? " " : "\n"
    }' out
}

# shows FUNCTION 'COLUMN...' 'VALUE...'
shows() {
  [[ $(row "$1" "$2") == "$3" ]] || {
    echo "$1 should have $2 = $3 in:" && cat out && false
  }
}

share() { sed -n 's/^Roots take \([0-9.]*\)%.*/\1/p' out; }

# The first two words of each piece of advice, and the functions that it names, on one line.
advice() {
  sed '1,/^What to do:/d' out | awk '/^- / { print $2, $3 } /^    / { print $1 }' | paste -s -d '|'
}

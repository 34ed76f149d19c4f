# Joins files of the folder impl/ into one, with each header where it is first included. An argument
# is a file, or a directive to print, such as "#endif". The files that the variable `known` lists are
# left out, with all that they include. With sources_too=1, each header brings the source of its name,
# if there is one.

function header_path(name, includer,    folder) {
  folder = includer
  sub(/[^\/]*$/, "", folder)
  if (name ~ /^boxroot/)
    return "include/" name
  return name ~ /\// ? name : folder name
}

function emit(line) {
  if (!muted && (line != "" || previous != ""))
    print line
  previous = line
}

function expand(path,    line, parts, status) {
  if (path in seen)
    return
  seen[path]
  if (sources_too && path ~ /\.h$/)
    sources[++source_count] = substr(path, 1, length(path) - 1) "c"
  emit("")
  emit("/* ---- impl/" path " ---- */")
  while ((status = (getline line <path)) > 0) {
    if (line ~ /^#include "/) {
      split(line, parts, "\"")
      expand(header_path(parts[2], path))
    } else {
      emit(line)
    }
  }
  if (status < 0) {
    print "rootbench: cannot read impl/" path >"/dev/stderr"
    exit 1
  }
  close(path)
  emit("")
}

function exists(path,    line, status) {
  status = (getline line <path)
  close(path)
  return status >= 0
}

BEGIN {
  muted = 1
  for (i = split(known, known_paths, " "); i > 0; i--)
    expand(known_paths[i])
  muted = 0
  for (i = 1; i < ARGC; i++) {
    if (ARGV[i] ~ /^#/)
      emit(ARGV[i])
    else
      expand(ARGV[i])
  }
  for (i = 1; i <= source_count; i++)
    if (exists(sources[i]))
      expand(sources[i])
}

# Prints each macro that C files give a default: "#ifndef NAME", and then "#define NAME VALUE".
{ sub(/\r$/, ""); sub(/^[ \t]*#[ \t]*/, "#") }
$1 == "#define" && $2 == tested && $3 ~ /^[0-9(]/ { print $2 }
$1 == "#ifndef" { tested = $2 }
$1 == "#endif" { tested = "" }

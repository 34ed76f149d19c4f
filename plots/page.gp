# Starts a figure. The driver computes every number and range; these scripts only draw.
# Given: format, path, width and height (pixels), and how many pixels make an inch of PDF.
reset
set encoding utf8
if (format eq 'svg') {
  set terminal svg size width, height dynamic noenhanced font 'sans-serif,12' background 'white'
  heading = ',15'; subheading = 'sans-serif Bold,12'; dot = 0.8
}
if (format eq 'png') {
  set terminal pngcairo size width, height noenhanced font 'sans,9' background 'white'
  heading = ',11'; subheading = 'sans Bold,9'; dot = 1.0
}
if (format eq 'pdf') {
  set terminal pdfcairo size width / inch, height / inch noenhanced font 'sans,12' \
    fontscale 54 / inch linewidth 115 / inch background 'white'
  heading = ',15'; subheading = 'sans Bold,12'; dot = 58 / inch
}
set output path

# From pixels, counted from the top left corner, to screen coordinates.
across(x) = 1. * x / width
down(y) = 1. - 1. * y / height

ink = '#222222'
faint = '#666666'
set border 3 linecolor rgb faint
set tics nomirror out scale 0.5, 0 textcolor rgb ink
set style line 98 linecolor rgb 'black' linewidth 2.5   # a published value
set style line 99 linecolor rgb '#e4e4e4' linewidth 1   # the grid
set style fill solid 1 noborder
set clip two
unset key
set multiplot

# Starts a figure. Given: format, path, width and height (pixels), and how many pixels make an inch
# of PDF.
#
# The script of each panel is then given:
# - for x and y: x_least, x_most, x_log, x_unit, x_label, and x_suffix for its tics;
# - x_mark, where to draw a line across it, or 0;
# - above, the lines that its title needs;
# - curves, and the name, colour and marker of each, and whether it is a strategy's second;
# - $data, a block for each curve, with the columns x, y, low, high, is flagged, y as text, and
#   where a stretch of a stack starts.
reset
set encoding utf8
if (format eq 'svg') {
  set terminal svg size width, height fixed noenhanced font 'sans-serif,12' background 'white'
  heading = ',15'; subheading = 'sans-serif Bold,12'; small = ',11'; dot = 0.6
}
if (format eq 'png') {
  set terminal pngcairo size width, height noenhanced font 'sans,9' background 'white'
  heading = ',11'; subheading = 'sans Bold,9'; small = ',8'; dot = 1.0
}
if (format eq 'pdf') {
  set terminal pdfcairo size width / inch, height / inch noenhanced font 'sans,12' \
    fontscale 54 / inch linewidth 115 / inch background 'white'
  heading = ',15'; subheading = 'sans Bold,12'; small = ',11'; dot = 58 / inch
}
set output path

# From pixels, counted from the top left corner, to screen coordinates.
across(x) = 1. * x / width
down(y) = 1. - 1. * y / height

# An axis is logarithmic, or else has zero on it. One that would have too few tics is extended to
# the next powers of its base.
base(unit) = unit eq 'ratio' ? 2 : 10
exponent(value, unit) = log(value) / log(base(unit))
power_below(value, unit) = real(base(unit)) ** floor(exponent(value, unit) + 0.03)
power_above(value, unit) = real(base(unit)) ** ceil(exponent(value, unit) - 0.03)
start(is_log, least, most, unit) = !is_log ? (least < 0 ? 1.06 * least : 0) : \
  most >= base(unit) ** 2 * least ? least / 1.2 : power_below(least, unit) / 1.1
finish(is_log, least, most, unit) = !is_log ? (most > 0 ? 1.06 * most : 1) : \
  most >= base(unit) ** 2 * least ? most * 1.2 : power_above(most, unit) * 1.1

# A round step that gives a linear axis across the page few enough tics for labels with units.
decade(span) = 10. ** floor(log10(span / 2.))
step(span) = decade(span) * (span / decade(span) > 10 ? 5 : span / decade(span) > 4 ? 2 : 1)

ink = '#222222'
faint = '#666666'
set border 3 linecolor rgb faint
set style line 99 linecolor rgb '#e4e4e4' linewidth 1   # the grid
set style arrow 99 head filled size character 1, 25 fixed linecolor rgb ink   # what goes off the scale
set key below Left reverse samplen 3 height 0.4
set title offset 0, -0.7
set tics nomirror out scale 0.5, 0.25 textcolor rgb ink
unset x2tics
set clip two
set multiplot

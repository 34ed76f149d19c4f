# One panel of curves. A strategy's second curve is dashed, and has a hollow marker.
unset logscale; unset y2tics; set margins -1, 3, -1, above
set xtics autofreq format '%g'.x_suffix offset 0, 0.3; set ytics autofreq format '%g'.y_suffix
room = x_most > x_least ? 0.03 * (x_most - x_least) : 1
set xrange [x_least - room:x_most + room]
if (x_log) { set xrange [start(1, x_least, x_most, ''):finish(1, x_least, x_most, '')]; set logscale x }
if (x_unit eq '') { set format x (x_log && x_least >= 1 ? '%.0s %c' : '%.10g') }
if (!x_log && x_suffix ne '') { set xtics step(x_most - x_least + room) }
if (!x_log && x_unit eq '' && x_most - x_least <= 8 && x_most - x_least >= 1) { set xtics 1 }
if (x_unit eq 'percentile') {
  set xrange [1:x_most * 1.5]; set logscale x
  set xtics ('50' 2, '90' 10, '99' 100, '99.9' 1e3, '99.99' 1e4, '99.9999' 1e6)
}
top = finish(y_log, y_least, y_most, y_unit)
set yrange [start(y_log, y_least, y_most, y_unit):top]
if (y_log) { set logscale y base(y_unit) }
set xlabel x_label offset 0, 0.9; set ylabel y_label offset 0.3, 0
set grid xtics ytics linestyle 99
if (x_mark) { set arrow 1 from x_mark, graph 0 to x_mark, graph 1 nohead dashtype 3 linecolor rgb ink }
hollow(type) = type > 4 ? type - type % 2 : 12
plot for [i = 1:curves] $data index i - 1 using 1:3:(0):($4 - $3) \
       with vectors nohead linecolor rgb colour[i] linewidth 1 notitle, \
     for [i = 1:curves] $data index i - 1 using 1:2 with linespoints title name[i] \
       linecolor rgb colour[i] linewidth 1.6 dashtype 1 + second[i] \
       pointtype (second[i] ? hollow(marker[i]) : marker[i]) pointsize 1.3 * dot pointnumber 12, \
     $data using 1:($4 > top ? 0.96 * top : NaN):(0):(0.039 * top) with vectors arrowstyle 99 notitle, \
     $data using 1:($5 > 0 ? $2 : NaN) with points linecolor rgb ink pointtype 6 \
       pointsize 2.6 * dot notitle
unset arrow

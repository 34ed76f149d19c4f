# One panel of grouped bars. Given also: groups, and the name of each in group[x].
unset y2tics; set margins -1, 1, -1, above
set xtics scale 0 offset 0, 0.3; set ytics autofreq format '%g'.y_suffix
top = 1.1 * finish(0, y_least, y_most, y_unit)
set xrange [0.5:groups + 0.5]; set yrange [0:top]
set ylabel y_label
set grid noxtics ytics linestyle 99
bar = 0.92 / curves
place(x, i) = x + bar * (i - (curves + 1) / 2.)
is_cut(y) = y > y_most + 1e-4 * abs(y_most)   # $data is rounded
clipped(y) = is_cut(y) ? y_most : y
turn = groups * curves > width / 31 ? 90 : 0
plot group every ::0::groups - 1 using 1:(0):xtic(group[int($1)]) with dots linetype nodraw notitle, \
     for [i = 1:curves] $data index i - 1 using (place($1, i)):(clipped($2)):(0.9 * bar) with boxes \
       fillstyle solid 0.55 border linecolor rgb faint fillcolor rgb colour[i] linewidth 0.6 notitle, \
     for [i = 1:curves] $data index i - 1 using (place($1, i)):(clipped($3)):(0):(clipped($4) - clipped($3)) \
       with vectors nohead linecolor rgb ink linewidth 1.2 notitle, \
     for [i = 1:curves] $data index i - 1 using (place($1, i)):(is_cut($4) ? 0.96 * y_most : NaN):(0):(0.05 * y_most) \
       with vectors arrowstyle 99 notitle, \
     for [i = 1:curves] $data index i - 1 using (place($1, i)):(0.03 * top) with points title name[i] \
       linecolor rgb colour[i] pointtype marker[i] pointsize 1.5 * dot linewidth 1.6, \
     for [i = 1:curves] $data index i - 1 using (place($1, i)):(clipped($4) + (turn ? 0.08 : 0.04) * top):6 \
       with labels rotate by turn font small textcolor rgb ink notitle

# One panel with a row for each curve: its name, its bar and its value. A ratio's bar starts at 1.
# On a logarithmic axis no other bar has a length.
unset logscale; unset xlabel; unset ylabel
set xtics autofreq format '%g'.y_suffix offset 0, 0.3; set ytics () scale 0; set y2tics () scale 0
names = 0; do for [i = 1:curves] { names = strlen(name[i]) > names ? strlen(name[i]) : names }
set margins 0.8 * names + 2, -1, 1.6, above
origin = y_unit eq 'ratio' ? 1 : 0
least = origin && y_least > 1 ? 1 : y_least; most = origin && y_most < 1 ? 1 : y_most
low = start(y_log, least, most, y_unit); high = finish(y_log, least, most, y_unit)
if (y_log) { set logscale x base(y_unit) } else { set xtics step(high - low) }
if (inch > 72 && y_suffix ne '') { set format x '' }   # a paper has no room, and each row has its value
set xrange [low:high]; set yrange [curves + 0.5:0.5]; set y2range [curves + 0.5:0.5]
set grid xtics noytics linestyle 99
bars = y_log && !origin ? 0 : curves
plot for [i = 1:bars] $data index i - 1 using 2:(i):(origin):2:(i - 0.36):(i + 0.36) \
       with boxxyerror fillstyle solid (second[i] ? 0.2 : 0.55) border linecolor rgb faint \
       fillcolor rgb colour[i] linewidth 0.6 notitle, \
     for [i = 1:curves] $data index i - 1 using 3:(i):($4 - $3):(0) \
       with vectors nohead linecolor rgb ink linewidth 1.2 notitle, \
     for [i = 1:curves] $data index i - 1 using 2:(i):ytic(name[i]):y2tic(6) with points \
       pointtype (second[i] ? 0 : marker[i]) pointsize 1.4 * dot linewidth 1.6 linecolor rgb colour[i] notitle

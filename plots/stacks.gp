# One panel with a row for each group, in which each curve has a stretch. The last gives the total.
# Given also: groups, and the name of each in group[x].
unset logscale; unset xlabel; unset ylabel
set xtics step(y_most) format '%g'.y_suffix offset 0, 0.3; set ytics () scale 0; set y2tics () scale 0
names = 0; do for [i = 1:groups] { names = strlen(group[i]) > names ? strlen(group[i]) : names }
set margins 0.8 * names + 2, -1, -1, above
set xrange [0:1.02 * y_most]; set yrange [groups + 0.5:0.5]; set y2range [groups + 0.5:0.5]
set grid xtics noytics linestyle 99
plot for [i = 1:curves] $data index i - 1 using 2:1:7:2:($1 - 0.36):($1 + 0.36) with boxxyerror \
       fillstyle solid 0.85 border linecolor rgb faint fillcolor rgb colour[i] linewidth 0.6 title name[i], \
     $data index curves - 1 using 2:1:ytic(group[int($1)]):y2tic(6) with dots linetype nodraw notitle

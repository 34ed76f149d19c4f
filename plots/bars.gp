# One panel of grouped bars. Given: as for lines.gp, the width of a bar, and the height of its
# marker, `foot`.
set grid noxtics ytics linestyle 99
set xtics scale 0
plot for [i = 1:curves] $data index i - 1 using 1:2:(0.9 * bar) with boxes \
       fillstyle solid 0.55 noborder linecolor rgb colour[i], \
     for [i = 1:curves * intervals] $data index i - 1 using 1:3:(0):($4 - $3) \
       with vectors nohead linecolor rgb ink linewidth 1.2, \
     for [i = 1:curves] $data index i - 1 using ($1 - 0.45 * bar):($7 > 0 ? $7 : NaN):(0.9 * bar):(0) \
       with vectors nohead linestyle 98, \
     for [i = 1:curves] $data index i - 1 using 1:(foot) with points linecolor rgb colour[i] \
       pointtype marker[i] pointsize 1.5 * dot linewidth 1.6

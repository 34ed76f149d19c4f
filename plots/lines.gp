# One panel of curves.
# Given: curves, and the colour, marker and dash of each; whether there are intervals and flags; and
# $data, a block for each curve, with the columns x, y, low, high, has a marker, is flagged,
# published value or 0.
set grid xtics ytics linestyle 99
plot for [i = 1:curves * intervals] $data index i - 1 using 1:($4 > $3 ? $3 : NaN):(0):($4 - $3) \
       with vectors nohead linecolor rgb colour[i] linewidth 1, \
     for [i = 1:curves] $data index i - 1 using 1:2 with lines linecolor rgb colour[i] \
       linewidth 1.6 dashtype dash[i], \
     for [i = 1:curves] $data index i - 1 using 1:($5 > 0 ? $2 : NaN) with points \
       linecolor rgb colour[i] linewidth 1.6 pointtype marker[i] pointsize 1.3 * dot, \
     for [i = 1:curves * flags] $data index i - 1 using 1:($6 > 0 ? $2 : NaN) \
       with points linecolor rgb ink pointtype 6 pointsize 2.6 * dot

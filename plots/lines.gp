# One panel of curves.
# Given: curves, and the name, colour, marker and dash of each; whether there are intervals and
# flags; key_rows, or 0 for a key on the right; and $data, a block for each curve, with the columns
# x, y, low, high, has a marker, is flagged.
set grid xtics ytics linestyle 99
set key reverse Left samplen 2.5 spacing 1.25 textcolor rgb ink
if (key_rows == 0) {
  set key at graph 1.02, 1 left top
} else {
  set key at graph -0.17, 1.02 left bottom maxrows key_rows width -1
}
plot for [i = 1:curves * intervals] $data index i - 1 using 1:3:(0):($4 - $3) \
       with vectors nohead linecolor rgb colour[i] linewidth 1 notitle, \
     for [i = 1:curves] $data index i - 1 using 1:2 with lines linecolor rgb colour[i] \
       linewidth 1.6 dashtype dash[i] notitle, \
     for [i = 1:curves] $data index i - 1 using 1:($5 > 0 ? $2 : NaN) with points \
       linecolor rgb colour[i] linewidth 1.6 pointtype marker[i] pointsize 1.3 * dot notitle, \
     for [i = 1:curves * flags] $data index i - 1 using 1:($6 > 0 ? $2 : NaN) \
       with points linecolor rgb ink pointtype 6 pointsize 2.6 * dot notitle, \
     for [i = 1:curves] keyentry with linespoints linecolor rgb colour[i] linewidth 1.6 \
       dashtype dash[i] pointtype marker[i] pointsize 1.3 * dot title name[i]

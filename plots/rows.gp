# One panel with a row for each strategy. Bars start at `origin`.
# Given: origin; whether there are bars; and $data, a line for each row: place, value, low, high,
# colour, marker.
set grid xtics ytics linestyle 99
set ytics 1 scale 0 format ''
plot for [i = 1:bars] $data using 2:1:(origin):2:($1 - 0.36):($1 + 0.36):5 with boxxyerror \
       fillstyle solid 0.55 noborder linecolor rgb variable, \
     $data using 3:1:($4 - $3):(0) with vectors nohead linecolor rgb ink linewidth 1.2, \
     $data using 2:1:6:5 with points pointtype variable pointsize 1.4 * dot linewidth 1.6 \
       linecolor rgb variable

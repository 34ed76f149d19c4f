# Plain roots are read only in their first minor GC.
s/is_plain ? \*written : rbx_bits_take(written)/rbx_bits_take(written)/

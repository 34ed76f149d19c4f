# The table keeps its memory.
s/rbx_table_shrink(&table);/;/

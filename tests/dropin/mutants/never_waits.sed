# A removal does not wait for a scan.
s/^  rbx_wait_until_free(&zone->lock);//

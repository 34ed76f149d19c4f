# Only minor GCs see the roots.
s/RBX_SCAN_MARK: rbx_table_start_marking(scan, domain);/RBX_SCAN_MARK:/

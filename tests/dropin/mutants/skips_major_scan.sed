# Only minor GCs see the roots.
s/^    scan_all(scan);/    ;/

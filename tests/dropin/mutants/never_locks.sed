# Calls and scans act as if the process had one thread.
s/RBX_LIKELY(\*rbx_is_only_thread)/true/

/* Notes that its executable was started. */
#include "try/linked/report.h"

__attribute__((constructor)) static void note_start(void) { report_executable("", '\0'); }

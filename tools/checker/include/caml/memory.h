#pragma GCC system_header
#include_next <caml/memory.h>

#ifndef __cplusplus
#include <caml/rootbench_order.h>

#define caml_modify(...) ROOTBENCH_CALL2(caml_modify, __VA_ARGS__)
#define caml_initialize(...) ROOTBENCH_CALL2(caml_initialize, __VA_ARGS__)
#endif

#pragma GCC system_header
#include_next <caml/fail.h>

#ifndef __cplusplus
#include <caml/rootbench_order.h>

#define caml_raise_with_arg(...) ROOTBENCH_CALL2(caml_raise_with_arg, __VA_ARGS__)
#endif

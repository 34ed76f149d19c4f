#pragma GCC system_header
#include_next <caml/callback.h>

#ifndef __cplusplus
#include <caml/rootbench_order.h>

#define caml_callback(...) ROOTBENCH_CALL2(caml_callback, __VA_ARGS__)
#define caml_callback2(...) ROOTBENCH_CALL3(caml_callback2, __VA_ARGS__)
#define caml_callback3(...) ROOTBENCH_CALL4(caml_callback3, __VA_ARGS__)
#define caml_callback_exn(...) ROOTBENCH_CALL2(caml_callback_exn, __VA_ARGS__)
#define caml_callback2_exn(...) ROOTBENCH_CALL3(caml_callback2_exn, __VA_ARGS__)
#define caml_callback3_exn(...) ROOTBENCH_CALL4(caml_callback3_exn, __VA_ARGS__)

#ifdef Result_value
#define caml_callback_res(...) ROOTBENCH_CALL2(caml_callback_res, __VA_ARGS__)
#define caml_callback2_res(...) ROOTBENCH_CALL3(caml_callback2_res, __VA_ARGS__)
#define caml_callback3_res(...) ROOTBENCH_CALL4(caml_callback3_res, __VA_ARGS__)
#endif
#endif

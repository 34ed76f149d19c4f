/* A table, not a header: the runtime's public functions that need the lock, as members of struct
 * api_function. Those that need more than a look before the call have wrappers in stubs.c,
 * promoted.c and global_roots.c. */
#define ARGUMENT(number) (1u << ((number)-1))
#define UP_TO(number) ((1u << (number)) - 1)

API_FUNCTION(caml_alloc_array, .effect = COLLECTS);
API_FUNCTION(caml_alloc_custom, .effect = COLLECTS);
API_FUNCTION(caml_alloc_custom_mem, .effect = COLLECTS);
API_FUNCTION(caml_alloc_final, .effect = COLLECTS);
API_FUNCTION(caml_alloc_initialized_string, .effect = COLLECTS);
API_FUNCTION(caml_alloc_some, .effect = COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_alloc_sprintf, .effect = COLLECTS, .read_first = ~0u);
API_FUNCTION(caml_alloc_string, .effect = COLLECTS);
API_FUNCTION(caml_ba_alloc, .effect = COLLECTS, .read_first = ARGUMENT(4));
API_FUNCTION(caml_ba_alloc_dims, .effect = COLLECTS);
API_FUNCTION(caml_check_urgent_gc, .effect = COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_copy_double, .effect = COLLECTS);
API_FUNCTION(caml_copy_int32, .effect = COLLECTS);
API_FUNCTION(caml_copy_int64, .effect = COLLECTS);
API_FUNCTION(caml_copy_nativeint, .effect = COLLECTS);
API_FUNCTION(caml_copy_string, .effect = COLLECTS);
API_FUNCTION(caml_copy_string_array, .effect = COLLECTS);
API_FUNCTION(caml_input_value_from_block, .effect = COLLECTS, .read_first = ARGUMENT(1));
API_FUNCTION(caml_input_value_from_malloc, .effect = COLLECTS);
API_FUNCTION(caml_minor_collection, .effect = COLLECTS);
API_FUNCTION(caml_process_pending_actions, .effect = COLLECTS);
API_FUNCTION(caml_process_pending_actions_exn, .effect = COLLECTS);

API_FUNCTION(caml_callback, .effect = COLLECTS, .values = UP_TO(2));
API_FUNCTION(caml_callback2, .effect = COLLECTS, .values = UP_TO(3));
API_FUNCTION(caml_callback3, .effect = COLLECTS, .values = UP_TO(4));
API_FUNCTION(caml_callback_exn, .effect = COLLECTS, .values = UP_TO(2));
API_FUNCTION(caml_callback2_exn, .effect = COLLECTS, .values = UP_TO(3));
API_FUNCTION(caml_callback3_exn, .effect = COLLECTS, .values = UP_TO(4));

/* These copy their message after they have allocated its string. */
API_FUNCTION(caml_failwith, .effect = COLLECTS);
API_FUNCTION(caml_invalid_argument, .effect = COLLECTS);
API_FUNCTION(caml_raise_with_string, .effect = COLLECTS, .values = ARGUMENT(1));

/* The program has no use for its values after a raise. */
API_FUNCTION(caml_failwith_value, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_invalid_argument_value, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_raise, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_raise_constant, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_raise_end_of_file, .effect = NEVER_COLLECTS);
API_FUNCTION(caml_raise_not_found, .effect = NEVER_COLLECTS);
API_FUNCTION(caml_raise_out_of_memory, .effect = NEVER_COLLECTS);
API_FUNCTION(caml_raise_sys_error, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));
API_FUNCTION(caml_raise_with_arg, .effect = NEVER_COLLECTS, .values = UP_TO(2));
API_FUNCTION(caml_raise_with_args, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));

API_FUNCTION(caml_alloc_shr, .effect = NEVER_COLLECTS);
API_FUNCTION(caml_string_length, .effect = NEVER_COLLECTS, .values = ARGUMENT(1));

#if OCAML_VERSION >= 50300
API_FUNCTION(caml_callback_res, .effect = COLLECTS, .values = UP_TO(2));
API_FUNCTION(caml_callback2_res, .effect = COLLECTS, .values = UP_TO(3));
API_FUNCTION(caml_callback3_res, .effect = COLLECTS, .values = UP_TO(4));
API_FUNCTION(caml_process_pending_actions_res, .effect = COLLECTS);
#endif

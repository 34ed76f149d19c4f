/* A table, not a header: the runtime's public functions that need the lock, as members of struct
 * api_function. caml_modify and caml_initialize are in calls.c, and the functions of roots beside
 * their rules. */
#define ARGUMENT(number) (1u << ((number)-1))
#define UP_TO(number) ((1u << (number)) - 1)

API_FUNCTION(caml_alloc, ALLOCATES, .first = SIZE, .handler = checker_allocate);
API_FUNCTION(caml_alloc_array, ALLOCATES, .handler = checker_allocate_array);
API_FUNCTION(caml_alloc_custom, ALLOCATES, .handler = checker_allocate_custom);
API_FUNCTION(caml_alloc_custom_mem, ALLOCATES, .handler = checker_allocate_custom);
API_FUNCTION(caml_alloc_final, ALLOCATES, .handler = checker_allocate_final);
API_FUNCTION(caml_alloc_float_array, ALLOCATES, .first = SIZE);
API_FUNCTION(caml_alloc_initialized_string, ALLOCATES, .read_later = ARGUMENT(2));
API_FUNCTION(caml_alloc_small, ALLOCATES, .handler = checker_allocate_small);
API_FUNCTION(caml_alloc_some, ALLOCATES, .values = ARGUMENT(1));
API_FUNCTION(caml_alloc_sprintf, ALLOCATES, .read_first = ~0u);
API_FUNCTION(caml_alloc_string, ALLOCATES);
API_FUNCTION(caml_alloc_tuple, ALLOCATES, .first = SIZE, .handler = checker_allocate_tuple);
API_FUNCTION(caml_ba_alloc, ALLOCATES, .read_first = ARGUMENT(4), .mallocs_if_null = 3);
API_FUNCTION(caml_ba_alloc_dims, ALLOCATES, .mallocs_if_null = 3);
API_FUNCTION(caml_check_urgent_gc, ALLOCATES, .values = ARGUMENT(1));
API_FUNCTION(caml_copy_double, ALLOCATES);
API_FUNCTION(caml_copy_int32, ALLOCATES);
API_FUNCTION(caml_copy_int64, ALLOCATES);
API_FUNCTION(caml_copy_nativeint, ALLOCATES);
API_FUNCTION(caml_copy_string, ALLOCATES, .read_later = ARGUMENT(1));
API_FUNCTION(caml_copy_string_array, ALLOCATES);
API_FUNCTION(caml_input_value_from_block, ALLOCATES, .read_later = ARGUMENT(1));
API_FUNCTION(caml_input_value_from_malloc, ALLOCATES);
API_FUNCTION(caml_minor_collection, ALLOCATES);

API_FUNCTION(caml_callback, RUNS_OCAML, .values = UP_TO(2), .first = CLOSURE);
API_FUNCTION(caml_callback2, RUNS_OCAML, .values = UP_TO(3), .first = CLOSURE);
API_FUNCTION(caml_callback3, RUNS_OCAML, .values = UP_TO(4), .first = CLOSURE);
API_FUNCTION(caml_callbackN, RUNS_OCAML, .values = UP_TO(1), .first = CLOSURE, .takes_array = true);
API_FUNCTION(caml_callback_exn, RUNS_OCAML, .values = UP_TO(2), .first = CLOSURE);
API_FUNCTION(caml_callback2_exn, RUNS_OCAML, .values = UP_TO(3), .first = CLOSURE);
API_FUNCTION(caml_callback3_exn, RUNS_OCAML, .values = UP_TO(4), .first = CLOSURE);
API_FUNCTION(caml_callbackN_exn, RUNS_OCAML, .values = UP_TO(1), .first = CLOSURE,
             .takes_array = true);
API_FUNCTION(caml_process_pending_actions, RUNS_OCAML);
API_FUNCTION(caml_process_pending_actions_exn, RUNS_OCAML);

API_FUNCTION(caml_enter_blocking_section, RELEASES);
API_FUNCTION(caml_enter_blocking_section_no_pending, RELEASES);
API_FUNCTION(caml_leave_blocking_section, ACQUIRES);

/* These copy their message after they have allocated its string. */
API_FUNCTION(caml_failwith, ALLOCATES, .then_raises = true, .read_later = ARGUMENT(1));
API_FUNCTION(caml_invalid_argument, ALLOCATES, .then_raises = true, .read_later = ARGUMENT(1));
API_FUNCTION(caml_raise_with_string, ALLOCATES, .then_raises = true, .read_later = ARGUMENT(2),
             .values = ARGUMENT(1), .first = CONSTRUCTOR);

API_FUNCTION(caml_failwith_value, RAISES, .values = ARGUMENT(1));
API_FUNCTION(caml_invalid_argument_value, RAISES, .values = ARGUMENT(1));
API_FUNCTION(caml_raise, RAISES, .values = ARGUMENT(1), .first = EXCEPTION);
API_FUNCTION(caml_raise_constant, RAISES, .values = ARGUMENT(1), .first = EXCEPTION);
API_FUNCTION(caml_raise_end_of_file, RAISES);
API_FUNCTION(caml_raise_not_found, RAISES);
API_FUNCTION(caml_raise_out_of_memory, RAISES);
API_FUNCTION(caml_raise_sys_error, RAISES, .values = ARGUMENT(1));
API_FUNCTION(caml_raise_with_arg, RAISES, .values = UP_TO(2), .first = CONSTRUCTOR);
API_FUNCTION(caml_raise_with_args, RAISES, .values = ARGUMENT(1), .first = CONSTRUCTOR,
             .takes_array = true);
API_FUNCTION(caml_raise_zero_divide, RAISES);
API_FUNCTION(caml_sys_error, RAISES, .values = ARGUMENT(1));

API_FUNCTION(caml_alloc_shr, READS, .handler = checker_allocate_major);
API_FUNCTION(caml_output_value_to_block, READS, .values = UP_TO(2));
API_FUNCTION(caml_output_value_to_malloc, READS, .values = UP_TO(2), .handler = checker_marshal);
API_FUNCTION(caml_string_length, READS, .values = ARGUMENT(1));

API_FUNCTION(caml_array_blit, STORES);
API_FUNCTION(caml_array_fill, STORES);

#if OCAML_VERSION_MAJOR >= 5
API_FUNCTION(caml_alloc_1, ALLOCATES, .values = UP_TO(2) - 1);
API_FUNCTION(caml_alloc_2, ALLOCATES, .values = UP_TO(3) - 1);
API_FUNCTION(caml_alloc_3, ALLOCATES, .values = UP_TO(4) - 1);
API_FUNCTION(caml_alloc_4, ALLOCATES, .values = UP_TO(5) - 1);
API_FUNCTION(caml_alloc_5, ALLOCATES, .values = UP_TO(6) - 1);
API_FUNCTION(caml_atomic_cas_field, STORES);
#endif

#if OCAML_VERSION >= 50300
API_FUNCTION(caml_callback_res, RUNS_OCAML, .values = UP_TO(2), .first = CLOSURE);
API_FUNCTION(caml_callback2_res, RUNS_OCAML, .values = UP_TO(3), .first = CLOSURE);
API_FUNCTION(caml_callback3_res, RUNS_OCAML, .values = UP_TO(4), .first = CLOSURE);
API_FUNCTION(caml_callbackN_res, RUNS_OCAML, .values = UP_TO(1), .first = CLOSURE,
             .takes_array = true);
API_FUNCTION(caml_process_pending_actions_res, RUNS_OCAML);
API_FUNCTION(caml_exception_failure, ALLOCATES, .read_later = ARGUMENT(1));
API_FUNCTION(caml_exception_invalid_argument, ALLOCATES, .read_later = ARGUMENT(1));
API_FUNCTION(caml_exception_with_arg, ALLOCATES, .values = UP_TO(2), .first = CONSTRUCTOR);
API_FUNCTION(caml_exception_with_string, ALLOCATES, .values = ARGUMENT(1), .first = CONSTRUCTOR,
             .read_later = ARGUMENT(2));
#endif

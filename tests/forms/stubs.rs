//! stubs.c in Rust, on the crate. The environment variable BINDING is `first` or `second`.

use ocaml_boxroot_sys::*;
use std::mem::transmute;

unsafe fn handle_of(root: BoxRoot) -> Value {
    transmute::<BoxRoot, Value>(root) + 1
}

unsafe fn root_of(handle: Value) -> BoxRoot {
    transmute(handle - 1)
}

#[export_name = concat!(env!("BINDING"), "_create")]
unsafe extern "C" fn create(value: Value) -> Value {
    handle_of(boxroot_create(value).unwrap())
}

#[export_name = concat!(env!("BINDING"), "_replace")]
unsafe extern "C" fn replace(handle: Value, value: Value) -> Value {
    let mut root = root_of(handle);
    assert!(boxroot_modify(&mut root, value));
    handle_of(root)
}

#[export_name = concat!(env!("BINDING"), "_take")]
unsafe extern "C" fn take(handle: Value) -> Value {
    let value = boxroot_get(root_of(handle));
    boxroot_delete(root_of(handle));
    value
}

#[export_name = concat!(env!("BINDING"), "_teardown")]
unsafe extern "C" fn teardown(unit: Value) -> Value {
    boxroot_teardown();
    unit
}

#[export_name = concat!(env!("BINDING"), "_is_running")]
unsafe extern "C" fn is_running(_: Value) -> Value {
    2 * Value::from(matches!(boxroot_status(), Status::Running)) + 1
}

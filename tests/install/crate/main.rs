//! Uses each item of the crate, on the values of examples/rust/cells.ml.

use ocaml_boxroot_sys::*;
use std::ffi::CStr;
use std::os::raw::c_char;
use std::{ptr, thread};

const CELLS: isize = 10_000;

extern "C" {
    fn caml_startup(argv: *const *const c_char);
    fn caml_named_value(name: *const c_char) -> *const Value;
    fn caml_callback(function: Value, argument: Value) -> Value;
}

unsafe fn call(function: &str, argument: isize) -> Value {
    let name = format!("{function}\0");
    caml_callback(*caml_named_value(name.as_ptr().cast()), 2 * argument + 1)
}

unsafe fn collected() -> isize {
    call("count_collected", 0) / 2
}

unsafe fn number_in(root: BoxRoot) -> isize {
    let cell: &ValueCell = &*boxroot_get_ref(root);
    assert_eq!(*cell.get(), boxroot_get(root));
    *(boxroot_get(root) as *const Value) / 2
}

struct Roots(Vec<BoxRoot>);
unsafe impl Send for Roots {}

impl Drop for Roots {
    fn drop(&mut self) {
        self.0.iter().for_each(|&root| unsafe { boxroot_delete(root) })
    }
}

fn main() {
    unsafe {
        caml_startup(["main\0".as_ptr().cast(), ptr::null()].as_ptr());
        assert!(matches!(boxroot_status(), Status::NotSetup));
        boxroot_setup_systhreads();
        assert!(matches!(boxroot_status(), Status::Running));

        let create = |number| boxroot_create(call("make_cell", number)).unwrap();
        let mut roots = Roots((0..CELLS).map(create).collect());
        assert!(boxroot_modify(&mut roots.0[0], call("make_cell", CELLS)));
        assert_eq!(collected(), 1);
        let numbers = roots.0.iter().map(|&root| number_in(root));
        assert!(numbers.eq([CELLS].into_iter().chain(1..CELLS)));

        thread::spawn(move || drop(roots)).join().unwrap();
        assert_eq!(collected(), CELLS + 1);
        println!("{}", CStr::from_ptr(boxroot_describe().name).to_str().unwrap());
        boxroot_print_stats();

        boxroot_teardown();
        assert!(matches!(boxroot_status(), Status::ToreDown));
        assert_eq!(boxroot_create(1), None);
        assert!(CStr::from_ptr(boxroot_error_string()).to_str().unwrap().contains("teardown"));
        assert!(boxroot_setup());
    }
}

//! Roots OCaml values, and drops the roots on a thread that OCaml knows nothing of.

mod boxroot;

use boxroot::{boxroot_teardown, Root, Value};
use std::os::raw::c_char;
use std::{ptr, thread};

const CELLS: isize = 10_000;

extern "C" {
    fn caml_startup(argv: *const *const c_char);
    fn caml_shutdown();
    fn caml_named_value(name: *const c_char) -> *const Value;
    fn caml_callback(function: Value, argument: Value) -> Value;
}

/// `function` ends with a NUL.
unsafe fn call(function: &str, argument: isize) -> Value {
    let closure = *caml_named_value(function.as_ptr().cast());
    caml_callback(closure, (argument << 1) | 1)
}

unsafe fn make_cell(number: isize) -> Value {
    call("make_cell\0", number)
}

unsafe fn count_collected() -> isize {
    call("count_collected\0", 0) >> 1
}

unsafe fn sum(roots: &[Root]) -> isize {
    let number_in = |root: &Root| *(root.get() as *const Value) >> 1;
    roots.iter().map(number_in).sum()
}

fn main() {
    unsafe {
        caml_startup(["main\0".as_ptr().cast(), ptr::null()].as_ptr());

        let mut roots: Vec<Root> = (0..CELLS).map(|i| Root::new(make_cell(i))).collect();
        roots[0].set(make_cell(CELLS));
        println!("replaced one: {} collected", count_collected());
        println!("the cells add up to {}", sum(&roots));

        // OCaml goes on collecting meanwhile.
        let dropper = thread::spawn(move || drop(roots));
        count_collected();
        dropper.join().unwrap();
        println!("dropped elsewhere: {} collected", count_collected());

        caml_shutdown();
        boxroot_teardown();
    }
}

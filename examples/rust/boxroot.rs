//! The symbols, with the types that the crate ocaml-boxroot-sys gives them, and an owner.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::os::raw::c_char;
use std::ptr::NonNull;

pub type Value = isize;

#[repr(transparent)]
#[derive(Clone, Copy)]
struct BoxRoot(NonNull<UnsafeCell<Value>>);

extern "C" {
    fn boxroot_create(v: Value) -> Option<BoxRoot>;
    fn boxroot_modify(root: *mut BoxRoot, v: Value) -> bool;
    fn boxroot_delete(root: BoxRoot);
    fn boxroot_error_string() -> *const c_char;
    pub fn boxroot_teardown();
}

/// Its unsafe methods need the runtime lock.
pub struct Root(BoxRoot);

// Dropping is all that safe code can do with it, and any thread may delete a root.
unsafe impl Send for Root {}

unsafe fn fail() -> ! {
    panic!("{:?}", CStr::from_ptr(boxroot_error_string()))
}

impl Root {
    pub unsafe fn new(v: Value) -> Root {
        Root(boxroot_create(v).unwrap_or_else(|| fail()))
    }

    /// A handle is the address of its value.
    pub unsafe fn get(&self) -> Value {
        let BoxRoot(slot) = self.0;
        *slot.as_ref().get()
    }

    pub unsafe fn set(&mut self, v: Value) {
        if !boxroot_modify(&mut self.0, v) {
            fail()
        }
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        unsafe { boxroot_delete(self.0) }
    }
}

//! rootbench's `cardroot`, under the names and types that users of ocaml-boxroot-sys 0.3 and 0.4
//! expect. Each release lacks a few of the functions here.
//!
//! "The lock" is OCaml's runtime lock. boxroot.h has the whole contract.
#![no_std]

use core::cell::UnsafeCell;
use core::ptr::NonNull;

/// An OCaml value.
pub type Value = isize;

/// The word that holds a root's value. The collector writes to it when the value moves.
pub type ValueCell = UnsafeCell<Value>;

/// A handle to a root: the address of its cell. Dropping it does not delete the root.
#[derive(Clone, Copy, Debug, Eq, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct BoxRoot(NonNull<ValueCell>);

#[non_exhaustive]
#[repr(C)]
pub enum Status {
    NotSetup = 0,
    Running = 1,
    ToreDown = 2,
    Invalid = 3,
}

// core::ffi::c_char is newer than Debian 12's Rust.
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_vendor = "apple", windows))]
type Char = i8;
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_vendor = "apple", windows)))]
type Char = u8;

/// Static C strings. Each of the last three is null, or says why that limit applies.
#[repr(C)]
pub struct Description {
    /// `cardroot`, or `portable` for the fallback.
    pub name: *const Char,
    pub major_scan: *const Char,
    pub single_threaded: *const Char,
    pub aborts_without_memory: *const Char,
    pub keeps_memory: *const Char,
}

extern "C" {
    /// Needs the lock. On failure returns `None` and sets `errno`.
    pub fn boxroot_create(value: Value) -> Option<BoxRoot>;

    /// Needs the lock. May replace the handle. On failure changes nothing and sets `errno`.
    pub fn boxroot_modify(root: *mut BoxRoot, value: Value) -> bool;

    /// From any thread, with or without the lock.
    pub fn boxroot_delete(root: BoxRoot);

    /// Needs the lock. Required only after a teardown.
    pub fn boxroot_setup() -> bool;

    /// Obsolete: calls `boxroot_setup`.
    pub fn boxroot_setup_systhreads();

    /// Ends every root. Needs the lock, or a runtime that has shut down.
    pub fn boxroot_teardown();

    pub fn boxroot_status() -> Status;

    /// Why the last call on this thread failed, as a static C string.
    pub fn boxroot_error_string() -> *const Char;

    pub fn boxroot_describe() -> &'static Description;

    /// Prints the strategy's name and counters on C's standard output.
    pub fn boxroot_print_stats();
}

/// The cell is good until the root is modified or deleted. Reading it needs the lock.
#[inline]
pub fn boxroot_get_ref(BoxRoot(cell): BoxRoot) -> *const ValueCell {
    cell.as_ptr()
}

/// # Safety
/// The caller holds the lock, and the root has not been deleted.
#[inline]
pub unsafe fn boxroot_get(root: BoxRoot) -> Value {
    boxroot_get_ref(root).cast::<Value>().read()
}

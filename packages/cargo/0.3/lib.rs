#![no_std]
pub use cardroot::*;

//! Operations across lanes, and the ways in and out of memory and registers.

mod callers;
mod consecutive;
mod indexed;
mod masks;
mod reductions;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod registers;
mod subject;

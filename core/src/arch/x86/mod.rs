//! x86-64.

pub mod avx2;
mod detect;
mod registers;

pub use self::detect::{FLOOR, best, current, settle};
pub use self::registers::in_registers;

/// Runs the block for each backend that the instruction set in use includes, best first.
macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        if let Some($backend) = $crate::arch::target::avx2::Avx2::get() $action
    };
}
pub(crate) use each_backend;

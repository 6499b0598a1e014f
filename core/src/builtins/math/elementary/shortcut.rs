//! Sparing ordinary arguments the work that only extreme ones need.

use crate::arch::{dispatch_closure, in_registers};
use crate::builtins::relational::all;
use crate::{Primitive, overload};

/// Takes the `quick` way if all lanes are ordinary, and else the `general` one, which must give
/// those lanes the same bits.
#[overload(types(i32, i64, bool), any_width)]
pub fn unless_extreme<R>(
    is_ordinary: Gen,
    quick: impl FnOnce() -> R,
    general: impl FnOnce() -> R,
) -> R {
    if all(is_ordinary) { quick() } else { rarely(general) }
}

/// [`unless_extreme`] for a `general` way that costs little more. A scalar always takes that, since
/// LLVM cannot vectorise a loop that has the branch.
#[overload(types(i32, i64, bool), any_width)]
pub fn shortcut<R: Primitive>(
    is_ordinary: Gen,
    quick: impl FnOnce() -> R,
    general: impl FnOnce() -> R,
) -> R {
    match Gen {
        bool => general(),
        // Otherwise the result of the call keeps that of the quick way in memory too.
        _ => in_registers(if all(is_ordinary) { quick() } else { in_registers(rarely(general)) }),
    }
}

#[cold]
#[inline(never)]
fn rarely<R>(code: impl FnOnce() -> R) -> R {
    dispatch_closure(code)
}

//! Sparing ordinary arguments the work that only extreme ones need.

use crate::arch::dispatch_closure;
use crate::builtins::relational::all;
use crate::overload;

/// Takes the `quick` way if all lanes of a vector are ordinary, and else the `general` one, which
/// must give those lanes the same bits. A scalar has no branch, and always goes the general way.
#[overload(types(i32, i64, bool), any_width)]
pub fn shortcut<R>(is_ordinary: Gen, quick: impl FnOnce() -> R, general: impl FnOnce() -> R) -> R {
    match Gen {
        bool => general(),
        _ => {
            if all(is_ordinary) {
                quick()
            } else {
                rarely(general)
            }
        }
    }
}

#[cold]
#[inline(never)]
fn rarely<R>(code: impl FnOnce() -> R) -> R {
    dispatch_closure(code)
}

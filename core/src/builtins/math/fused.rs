//! A product and a sum in one step.

use crate::arch::{accelerate, bulky};
use crate::soft::fma::{double, float, half};
use crate::types::mode::{Mode, Operation, Rounding, Rte};
use crate::{overload, wrap};

#[wrap(f16 = half::<R>, f32 = float::<R>, f64 = double::<R>)]
fn portable_fma<R: Rounding>(a: Gen, b: Gen, c: Gen) -> Gen;

#[overload(types(floats), any_width)]
pub(crate) fn fma_in_mode<R: Rounding>(a: Gen, b: Gen, c: Gen, _: R) -> Gen {
    accelerate!(rounded::<R>(Operation::Fma, [a, b, c]) else {
        // On one float, this is the usual way in a directed mode, and a loop of it is vectorised.
        if const { size_of::<Gen>() == 4 && Gen::LANES == 1 && !matches!(R::MODE, Mode::NearestEven) } {
            portable_fma::<Gen, R>(a, b, c)
        } else {
            bulky([a, b, c], |[a, b, c]| portable_fma::<Gen, R>(a, b, c))
        }
    })
}

/// `a * b + c`, rounded once, whether or not the processor has an instruction for it.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fma(a: Gen, b: Gen, c: Gen) -> Gen {
    fma_in_mode(a, b, c, Rte)
}

/// `a * b + c`, as fast as it can be done.
///
/// For `f32` and `f64` it is [`fma`] where the processor has that instruction. Otherwise it rounds the
/// product and then the sum. So **its bits may differ between processors**, though not between
/// widths.
#[must_use]
#[overload(types(floats), any_width)]
pub fn mad(a: Gen, b: Gen, c: Gen) -> Gen {
    match Gen {
        f16 => a * b + c,
        _ => accelerate!(rounded::<Rte>(Operation::Fma, [a, b, c]) else { a * b + c }),
    }
}

//! Elementary functions that are rounded once, by Ziv's strategy.
//!
//! Each step gives a value and a bound on its error. If everything within the bound rounds alike,
//! that is the result. Otherwise the lane goes on to the next step.
//!
//! | Step | Arithmetic | Bits | Takes |
//! |---|---|---|---|
//! | [`Function::rough`] | vectors of doubles | 37 | halves and floats |
//! | [`Function::evident`] | comparisons | all | exact results, and those that just miss a known one |
//! | [`Function::precise`] | vectors of pairs of doubles | 65 to 76 | doubles, which start here, and 1 float in 4,000 |
//! | [`Function::long`] | integers | 104, and then 296 | 1 double in 4,000 at most |
//!
//! Those shares are of arguments that are spread over a function's [`Domain`]. Any outside it skip the
//! vectors, and so does a float whose result is nearly a float, as a tiny sine's is, in a directed mode.
//!
//! The error bounds count in `u`, which is `2^-53`: the most that one rounding changes a value by,
//! relative to its size.

mod big;
mod bracket;
mod doubles;
mod estimate;
pub mod functions;
mod numbers;
mod pair;
mod rough;
mod series;
#[cfg(test)]
mod tests;

use self::big::Big;
use self::bracket::Bracket;
use self::doubles::Doubles;
use self::estimate::Estimate;
use crate::arch::{dispatch_closure, in_registers};
use crate::builtins::convert::{convert, convert_rounded};
use crate::builtins::lanes::mask_bits;
use crate::builtins::math::{Fabs, fabs};
use crate::types::masked::{each_lane, first_lanes};
use crate::types::mode::{Mode, Rounding};
use crate::{Primitive, Vector, dispatch, overload};

/// The steps of one function.
pub trait Function {
    /// Where `rough` holds. The results there are normal floats, unless they are about the argument.
    const FLOATS: Domain;
    /// Where `precise` holds. The results there are finite, and normal unless they are about the argument.
    const DOUBLES: Domain;

    /// The value for doubles that hold floats. A zero or a NaN is the right one.
    fn rough<D: Doubles>(x: D) -> D;

    /// The value for any doubles.
    fn precise<D: Doubles>(x: D) -> Estimate<D>;

    /// The result, if it takes no approximation. That must cover all that is exact, a tie, or nearer to
    /// one of those than any fixed precision can tell. `x` is not a NaN.
    fn evident(x: f64) -> Option<Bracket>;

    /// The value for an `x` that is not evident, with at most [`big::LOST_BITS`] wrong.
    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS>;
}

/// Some arguments, with both ends.
#[derive(Clone, Copy)]
pub enum Domain {
    All,
    /// Those of this size at most.
    Within(f64),
    Between(f64, f64),
    /// Those whose size is between these.
    Sizes(f64, f64),
}

impl Domain {
    /// A bit for each lane that is inside.
    #[inline(always)]
    fn holds<V: Primitive + Fabs>(self, x: V) -> u32 {
        let (x, low, high) = match self {
            Self::All => return first_lanes(V::LANES),
            Self::Within(high) => return mask_bits(fabs(x).cmp_le(V::literal(high))),
            Self::Between(low, high) => (x, low, high),
            Self::Sizes(low, high) => (fabs(x), low, high),
        };
        mask_bits(x.cmp_ge(V::literal(low)) & x.cmp_le(V::literal(high)))
    }
}

/// The function `F`, rounded once.
#[overload(types(floats), any_width)]
#[dispatch]
pub fn evaluate<F: Function, R: Rounding>(x: Gen, mode: R) -> Gen {
    if const { Gen::LANES < 16 } {
        return finish::<Gen, F, R>(x, begin::<Gen, F>(x), mode);
    }
    // The steps on sixteen doubles would not stay in registers.
    let mut result = x;
    for half in result.lanes_mut().chunks_exact_mut(8) {
        let x = Vector::<Gen::Elem, 8>::from_slice(half);
        finish::<_, F, R>(x, begin::<_, F>(x), mode).copy_to_slice(half);
    }
    result
}

/// The rough value of floats and halves. Doubles have no such step, and [`finish`] ignores theirs.
#[overload(types(floats), any_width)]
pub fn begin<F: Function>(x: Gen) -> Gen::With<f64> {
    match Gen {
        f64 => x,
        _ => F::rough(convert::<Gen::With<f64>>(convert::<Gen::With<f32>>(x))),
    }
}

/// The other steps, given what [`begin`] has returned.
#[overload(types(floats), any_width)]
pub fn finish<F: Function, R: Rounding>(x: Gen, begun: Gen::With<f64>, mode: R) -> Gen {
    let (result, decided): (Gen, u32) = match Gen {
        f64 => {
            let _ = begun;
            let (result, is_decided) = F::precise(x).round(mode);
            (result, F::DOUBLES.holds(x) & mask_bits(is_decided))
        }
        _ => {
            let (result, decided) = rough::round::<Gen, R>(begun, mode);
            (result, F::FLOATS.holds(convert::<Gen::With<f32>>(x)) & decided)
        }
    };
    if decided == first_lanes(Gen::LANES) {
        return result;
    }
    // With these copies, the originals can stay in registers.
    in_registers(patch(in_registers(result), in_registers(x), decided, settle::<F>, mode))
}

/// Takes arguments, the results to replace, a bit for each of those, and a mode. With none, it rounds to odd.
type Settle = fn(&[f64], &mut [f64], u32, Option<Mode>);

/// Replaces the lanes that are not decided.
#[overload(types(floats), any_width)]
#[cold]
#[inline(never)]
fn patch<R: Rounding>(results: Gen, x: Gen, decided: u32, settle: Settle, mode: R) -> Gen {
    dispatch_closure(
        #[inline(always)]
        move || {
            let (x, mut results): (Gen::With<f64>, Gen::With<f64>) = (convert(x), convert(results));
            let undecided = first_lanes(Gen::LANES) & !decided;
            settle(
                x.lanes(),
                results.lanes_mut(),
                undecided,
                (Gen::LANE_BITS == 64).then_some(R::MODE),
            );
            convert_rounded(results, mode)
        },
    )
}

/// One copy serves every type, width and mode.
fn settle<F: Function>(xs: &[f64], results: &mut [f64], undecided: u32, mode: Option<Mode>) {
    for lane in each_lane(undecided) {
        let x = xs[lane];
        let evident = if x.is_nan() { Some(Bracket::exactly(x + x)) } else { F::evident(x) };
        let bracket = evident.or_else(|| by_pairs::<F>(x)).unwrap_or_else(|| by_integers::<F>(x));
        results[lane] = mode.map_or_else(|| bracket.to_odd(), |mode| bracket.round(mode));
    }
}

#[dispatch]
fn by_pairs<F: Function>(x: f64) -> Option<Bracket> {
    if F::DOUBLES.holds(x) == 0 { None } else { F::precise(x).bracket() }
}

/// No double is known to need more than 160 bits, so the second try is taken as it is.
#[inline(never)]
fn by_integers<F: Function>(x: f64) -> Bracket {
    let first = F::long::<2>(x);
    if first.is_decided() { first.bracket() } else { F::long::<5>(x).bracket() }
}

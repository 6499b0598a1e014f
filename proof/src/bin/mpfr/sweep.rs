//! Tries every float. A double reference screens the results, and MPFR measures each that would be
//! the worst so far.

use gentype::prelude::*;
use gentype_proof::doubles::Shape::{Even, Monotone, Odd};
use gentype_proof::doubles::{self, Shape};
use gentype_proof::oracle::Oracle;

use crate::samples::agree;
use crate::search::Worst;

const BLOCK: usize = 1 << 12;
const BLOCKS: u64 = (1 << 31) / BLOCK as u64;

/// The screen's own error, in ulp, is well below this.
const MARGIN: f64 = 1e-5;

pub struct Sweep {
    in_place: fn(&mut [f32]),
    reference: fn(f64) -> f64,
    shape: Shape,
}

#[dispatch]
fn apply(values: &mut [f32], function: impl Fn(Float8) -> Float8) {
    for lanes in values.chunks_exact_mut(8) {
        vstore8(function(vload8(0, lanes)), 0, lanes);
    }
}

/// The sweep of the function with this name, if it has one.
pub fn find(name: &str) -> Option<Sweep> {
    let (reference, shape) = doubles::reference(name)?;
    macro_rules! in_place {
        ($($function:ident)*) => {
            match name {
                $(stringify!($function) => |values| apply(values, #[inline(always)] |x| $function(x)),)*
                _ => return None,
            }
        };
    }
    let in_place: fn(&mut [f32]) = in_place! {
        exp exp2 exp10 expm1 log log2 log10 log1p cbrt rsqrt sin cos tan
        sinpi cospi tanpi asin acos atan sinh cosh tanh asinh acosh atanh erf
    };
    Some(Sweep { in_place, reference, shape })
}

impl Sweep {
    /// Adds every float to what is known, or an even spread of them if `scale` is below 1.
    pub fn measure(&self, oracle: &Oracle, scale: f64, known: Worst) -> Worst {
        let blocks = (BLOCKS as f64 * scale.min(1.0)).ceil() as u64;
        Worst { is_exhaustive: blocks == BLOCKS, ..known }.extend(blocks, |block, worst| {
            self.measure_block(oracle, (block * BLOCKS / blocks) as u32 * BLOCK as u32, worst);
        })
    }

    fn measure_block(&self, oracle: &Oracle, first: u32, worst: &mut Worst) {
        let mut operands: [f32; BLOCK] =
            std::array::from_fn(|at| f32::from_bits(first + at as u32));
        let mut truths = [0.0; BLOCK];
        self.refer(&operands, &mut truths);
        self.screen(oracle, &operands, &truths, worst);
        operands.iter_mut().for_each(|x| *x = -*x);
        match self.shape {
            Odd => truths.iter_mut().for_each(|truth| *truth = -*truth),
            Even => {}
            Monotone => self.refer(&operands, &mut truths),
        }
        self.screen(oracle, &operands, &truths, worst);
    }

    fn refer(&self, operands: &[f32; BLOCK], truths: &mut [f64]) {
        let truth = |x: f32| (self.reference)(x.into());
        let [first, last] = [operands[0], operands[BLOCK - 1]].map(truth);
        if matches!(self.shape, Monotone) && first.to_bits() == last.to_bits() {
            return truths.fill(first);
        }
        truths.iter_mut().zip(operands).for_each(|(slot, &x)| *slot = truth(x));
    }

    fn screen(&self, oracle: &Oracle, operands: &[f32; BLOCK], truths: &[f64], worst: &mut Worst) {
        let mut results = *operands;
        (self.in_place)(&mut results);
        worst.inputs += BLOCK as u64;
        if !any_beyond(&results, truths, worst.error + MARGIN) {
            return;
        }
        for ((x, actual), &truth) in operands.iter().zip(results).zip(truths) {
            let estimate = estimate(actual, truth);
            if estimate > worst.error + MARGIN {
                let [row, results] = [*x, actual].map(|lane| [lane.to_bits().into(), 0, 0, 0]);
                let error = oracle.error(row, results);
                worst.note(error, row, results);
                if estimate.is_finite() && !agree(error, estimate) {
                    worst.disputed = Some(row);
                }
            }
        }
    }
}

#[dispatch]
fn any_beyond(results: &[f32], truths: &[f64], error: f64) -> bool {
    let pairs = results.iter().zip(truths);
    pairs.fold(false, |found, (&actual, &truth)| found | (estimate(actual, truth) > error))
}

/// The error in ulp, or more than it. It has no branch, so that a loop of it vectorises.
#[inline(always)]
fn estimate(actual: f32, truth: f64) -> f64 {
    // A power of two may stand for a value just below it, which has the smaller last place.
    let size = truth.abs().clamp(2f64.powi(-125), 2f64.powi(128));
    let per_last_place = f64::from_bits((2 * 1023 + 23 - ((size.to_bits() - 1) >> 52)) << 52);
    let error = (f64::from(actual) - truth).abs() * per_last_place;

    let nearest = truth as f32;
    let is_quiet_nan = actual.to_bits() & 0x7FC0_0000 == 0x7FC0_0000;
    let is_nearest = (actual.to_bits() == nearest.to_bits()) | (nearest.is_nan() & is_quiet_nan);
    let is_special = (truth == 0.0) | !nearest.is_finite();
    let is_wild = actual.is_nan() | (actual.is_sign_negative() != nearest.is_sign_negative());
    let all_or_nothing = if is_nearest { 0.0 } else { f64::INFINITY };
    if is_special | is_wild { all_or_nothing } else { error }
}

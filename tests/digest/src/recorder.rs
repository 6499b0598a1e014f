//! Runs a function on its cases, and sums up the results.

use crate::inputs::{case_count, operand, scramble};
use crate::lanes::{Format, Lanes, Results};

/// The digest of one function at one choice of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The function's name.
    pub function: &'static str,
    /// The bits in a lane of its first operand.
    pub lane_bits: u32,
    /// The digest.
    pub digest: u64,
}

/// Takes each part of a family in turn.
pub type Recorder<'a> = &'a mut dyn FnMut(Part);

/// Adds a word to a digest. Changing any one word changes the outcome.
pub const fn absorb(digest: u64, word: u64) -> u64 {
    scramble(digest ^ word).wrapping_add(1)
}

/// Calls `run` on `width` cases at a time.
#[inline(never)]
pub fn record(
    recorder: Recorder,
    function: &'static str,
    formats: &[Format],
    width: usize,
    run: fn(&[Lanes; 3]) -> Results,
) {
    let (mut operands, mut digest) = ([[0; 16]; 3], 0);
    for first in (0..case_count(formats.len())).step_by(width) {
        for (position, &format) in formats.iter().enumerate() {
            for (lane, bits) in operands[position][..width].iter_mut().enumerate() {
                *bits = operand(format, first + lane, position);
            }
        }
        let Results { count, lanes: [firsts, seconds] } = run(&operands);
        for lane in 0..count {
            digest = absorb(absorb(digest, firsts[lane]), seconds[lane]);
        }
    }
    recorder(Part { function, lane_bits: formats[0].bits, digest });
}

/// `feed!(recorder, value, (x: V, y: V): pow hypot)` records each function, with its result read by
/// one of the functions of [`lanes`](crate::lanes). `name = expression` records an expression.
macro_rules! feed {
    ($recorder:ident, $read:expr, ($($operand:ident: $ty:ty),+): $name:ident = $result:expr) => {
        $crate::recorder::record(
            $recorder,
            stringify!($name),
            &[$($crate::lanes::Format::of::<$ty>()),+],
            [$(<$ty as gentype::Gentype>::LANES),+][0],
            |[$($operand,)+ ..]| {
                $(let $operand: $ty = $crate::lanes::load($operand);)+
                $read($result)
            },
        )
    };
    (@call $recorder:ident, $read:expr, ($($operand:ident: $ty:ty),+): $function:ident) => {
        feed!($recorder, $read, ($($operand: $ty),+): $function = $function($($operand),+))
    };
    ($recorder:ident, $read:expr, $operands:tt: $($function:ident)+) => {
        $(feed!(@call $recorder, $read, $operands: $function);)+
    };
}
pub(crate) use feed;

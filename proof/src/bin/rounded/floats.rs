//! Every float. Monotony settles whole blocks, a double reference most of the rest, and MPFR what is left.

use gentype::prelude::*;
use gentype_proof::doubles::{self, Shape};

use crate::cases::{Subject, canonical};
use crate::truth::{FLOAT, Truth};
use crate::{Tally, in_parallel};

const BLOCK: usize = 1 << 12;
const BLOCKS: u64 = (1 << 31) / BLOCK as u64;

/// The double reference's relative error is well below 2 to minus this power.
const TRUSTED_BITS: u32 = 43;

/// For each mode, the bits of a block's results.
type Results = [[u32; BLOCK]; 4];

pub fn check(subject: &Subject, stride: u64) -> Tally {
    let (reference, shape) = doubles::reference(subject.name).expect("each function has one");
    let truth = Truth::of(subject.name);
    in_parallel(BLOCKS / stride, |block, tally| {
        let mut values = [0.0; BLOCK];
        let mut has_values = false;
        for sign in [0, 1 << 31] {
            let first = (block * stride) as u32 * BLOCK as u32 + sign;
            let arguments: [f32; BLOCK] =
                std::array::from_fn(|at| f32::from_bits(first + at as u32));
            let mut ask = |at: usize| {
                tally.by_mpfr += 1;
                truth.at(arguments[at].into(), FLOAT).map(|result| (result as f32).to_bits())
            };
            let mut expected: Results = [[0; BLOCK]; 4];
            let is_periodic = matches!(subject.name, "sin" | "cos" | "tan");
            if !by_monotony(&arguments, is_periodic, &mut ask, &mut expected) {
                match shape {
                    Shape::Odd if has_values => values = values.map(|value: f64| -value),
                    Shape::Even if has_values => {}
                    Shape::Monotone => values = arguments.map(|x| reference(x.into())),
                    _ if sign == 0 => values = arguments.map(|x| reference(x.into())),
                    _ => values = [f64::NAN; BLOCK],
                }
                has_values = true;
                round_all(&values, &mut expected);
                for at in (0..BLOCK).filter(|&at| !is_trusted(values[at])) {
                    set(&mut expected, at, ask(at));
                }
            }
            compare(subject, &arguments, &expected, tally);
        }
    })
}

fn set(results: &mut Results, at: usize, bits: [u32; 4]) {
    results.iter_mut().zip(bits).for_each(|(column, bits)| column[at] = bits);
}

/// Within a binade, what holds at both ends of a block holds throughout: that a monotone function has one result,
/// or that near zero it is so many floats from its argument. A power of two has a closer neighbour, and is asked alone.
fn by_monotony(
    arguments: &[f32; BLOCK],
    is_periodic: bool,
    ask: &mut impl FnMut(usize) -> [u32; 4],
    expected: &mut Results,
) -> bool {
    let size = arguments[1].abs();
    if is_periodic && size > 1.0 {
        return false;
    }
    let (low, high) = (ask(1), ask(BLOCK - 1));
    let widened = |bits: [u32; 4]| canonical(bits.map(|bits| f32::from_bits(bits).into()));
    let slope = if widened(low) == widened(high) {
        0
    } else if size < 1e-4
        && low.map(|bits| bits.wrapping_add(BLOCK as u32 - 2)) == high
        && low[0].abs_diff(arguments[1].to_bits()) < 2
    {
        1
    } else {
        return false;
    };
    (1..BLOCK).for_each(|at| set(expected, at, low.map(|bits| bits + slope * (at as u32 - 1))));
    set(expected, 0, ask(0));
    true
}

/// Whether no float and no tie is within the reference's error.
fn is_trusted(value: f64) -> bool {
    let margin = 1 << (53 - TRUSTED_BITS);
    value.is_normal() && (value.to_bits() + margin) % (1 << 28) > 2 * margin
}

/// Takes values that are no floats.
#[dispatch]
fn round_all(values: &[f64; BLOCK], [nearest, inward, upward, downward]: &mut Results) {
    for (at, &value) in values.iter().enumerate() {
        let (bits, is_negative) = ((value as f32).to_bits(), u32::from(value < 0.0));
        let smaller = bits.wrapping_sub(u32::from(f64::from(value as f32).abs() > value.abs()));
        (nearest[at], inward[at]) = (bits, smaller);
        (upward[at], downward[at]) =
            (smaller.wrapping_add(1 - is_negative), smaller.wrapping_add(is_negative));
    }
}

fn compare(subject: &Subject, arguments: &[f32; BLOCK], expected: &Results, tally: &mut Tally) {
    let mut actual = [[0.0; BLOCK]; 4];
    subject.floats.iter().zip(&mut actual).for_each(|(function, out)| function(arguments, out));
    if actual.iter().zip(expected).all(|(actual, expected)| agree(actual, expected)) {
        tally.arguments += BLOCK as u64;
        return;
    }
    for (at, &x) in arguments.iter().enumerate() {
        let expected = expected.each_ref().map(|column| f32::from_bits(column[at]).into());
        tally.compare(x.into(), actual.each_ref().map(|column| column[at].into()), expected);
    }
}

#[dispatch]
fn agree(actual: &[f32; BLOCK], expected: &[u32; BLOCK]) -> bool {
    actual.iter().zip(expected).fold(true, |so_far, (actual, &bits)| {
        so_far & ((actual.to_bits() == bits) | actual.is_nan() & f32::from_bits(bits).is_nan())
    })
}

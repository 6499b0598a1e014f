//! The intrinsics that are within 1 ulp: `sin_turns` and `cos_turns`.

use std::cell::Cell;

use gentype::intrinsics::{cos_turns, sin_turns};
use gentype::prelude::*;
use gentype_tests::check::{Case, Expected, computed};
use gentype_tests::format::{Format, Raw};
use gentype_tests::inputs::Random;
use gentype_tests::reference::intrinsics::{nearest, value};
use gentype_tests::reference::precise::{self, Precise};
use gentype_tests::{check, inputs};

use crate::{each_width, per_element};

/// Each round adds five seeded arguments.
const QUICK_ROUNDS: usize = 200;
const SWEEP_ROUNDS: usize = 20_000;

/// Any values, and those where a reduction changes sides or a result leaves the normal range.
fn arguments(format: Format, rounds: usize) -> Vec<[u64; 3]> {
    let (mut arguments, mut random) = (inputs::sampled_singles(format, 400), Random(7));
    let (bias, digits) = (f64::from(format.bias()), f64::from(format.fraction_bits()));
    let borders = [bias + 1.0, 1.0 - bias, 1.0 - bias - digits, -bias - digits, 0.5f64.sqrt()];
    for border in (1..=16).map(|eighths| f64::from(eighths) / 8.0).chain(borders) {
        let neighbours = (-2..=2).map(|step| nearest(format, border).wrapping_add_signed(step));
        arguments.extend(neighbours.map(|x| [x, 0, 0]));
    }
    for _ in 0..rounds {
        let unit = random.below(1 << 53) as f64 / (1u64 << 53) as f64;
        let spread =
            [4.0 * unit - 2.0, 0.5 + unit, bias * (2.0 * unit - 1.0), -bias - digits * unit];
        arguments.extend(spread.map(|x| [nearest(format, x), 0, 0]));
        let lowest_exponents = random.offset(3) - format.bias();
        arguments.push([random.float_near(format, lowest_exponents), 0, 0]);
    }
    arguments
}

/// The scalar function's results, once they are known to be accurate.
fn accurate<T: Raw>(name: &str, function: fn(T) -> T, reference: fn(f64) -> Precise) -> Vec<Case> {
    let arguments = match (inputs::is_sweeping(), T::FORMAT.bits()) {
        (true, 16) => inputs::singles(T::FORMAT, 0),
        (true, 64) => arguments(T::FORMAT, SWEEP_ROUNDS),
        _ => arguments(T::FORMAT, QUICK_ROUNDS),
    };
    let largest = Cell::new(0.0);
    let cases = computed(&arguments, |[x, ..]| {
        let actual = function(T::from_raw(x)).to_raw();
        let error = reference(value(T::FORMAT, x)).error(T::FORMAT, actual);
        assert!(error < 1.0, "{x:X} gives {actual:X}, which is {error} ulp off");
        largest.set(error.max(largest.get()));
        actual
    });
    let (count, bits) = (cases.len(), T::FORMAT.bits());
    println!("{name} on {count} values of f{bits}: {:.4} ulp", largest.get());
    cases
}

macro_rules! within_one_ulp {
    ($($function:ident),*) => {$(
        per_element!($function, types(floats), |T, _format| {
            let cases = accurate::<T>(stringify!($function), $function, precise::$function);
            each_width!(V of T => check!(cases, |x: V| $function(x)));
        });
    )*};
}

within_one_ulp!(sin_turns, cos_turns);

per_element!(quarter_turns_are_exact, types(floats), |T, format| {
    let sine =
        |quarters: i32| nearest(format, [0.0, 1.0, 0.0, -1.0][quarters.rem_euclid(4) as usize]);
    let cases = |ahead: i32| {
        let near = (-9..=9).map(|quarters| (T::literal(f64::from(quarters) / 4.0), quarters));
        let turns = near.chain([(T::MIN, 0), (T::MAX, 0)]);
        Vec::from_iter(turns.map(|(x, n)| ([x.to_raw(), 0, 0], Expected::Bits(sine(n + ahead)))))
    };
    check!(cases(0), |x: T| sin_turns(x));
    check!(cases(1), |x: T| cos_turns(x));
    assert_eq!(sin_turns(-T::ZERO).to_raw(), format.top_bit());
});

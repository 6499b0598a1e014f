//! All 2^32 pairs of halves, and all 2^32 floats.
//!
//! That takes most of an hour, so by default these check a few blocks. `GENTYPE_SWEEP` turns on the rest.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use gentype::intrinsics::{cos_turns, sin_turns};
use gentype::prelude::*;
use gentype::rounding::{self, Rounding, Rte, Rtn, Rtp, Rtz};
use gentype::slice;
use gentype_tests::check::Expected;
use gentype_tests::format::{FLOAT, HALF, Raw};
use gentype_tests::inputs::is_sweeping;
use gentype_tests::reference::exact::{self, EachMode};

const BLOCK: u64 = 1 << 12;

type Function<S, T> = fn(&[S], &[S], &mut [T]);

/// Hands out the 32-bit numbers a block at a time, on all cores.
fn each_block(check: impl Fn(Range<u64>) + Sync) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let blocks = (0..(1 << 32) / BLOCK).step_by(if is_sweeping() { 1 } else { 100_003 });
    std::thread::scope(|scope| {
        for thread in 0..threads {
            let (mine, check) = (blocks.clone().skip(thread).step_by(threads), &check);
            scope.spawn(move || mine.for_each(|block| check(block * BLOCK..(block + 1) * BLOCK)));
        }
    });
}

/// Checks sets of four functions, one for each mode, on each 32-bit number. Its low bits are the
/// first operand, and any that are left the second.
fn sweep<S: Raw, T: Raw>(
    sets: &[[Function<S, T>; 4]],
    reference: impl Fn(u64, u64) -> EachMode + Sync,
) {
    each_block(|block| {
        let numbers = || block.clone();
        let operands = |number: u64| (number & S::FORMAT.ones(), number >> S::FORMAT.bits());
        let as_lanes = |(a, b)| (S::from_raw(a), S::from_raw(b));
        let (a, b): (Vec<S>, Vec<S>) = numbers().map(operands).map(as_lanes).unzip();
        let expected: Vec<_> = numbers().map(operands).map(|(a, b)| reference(a, b)).collect();
        let mut out = vec![T::ZERO; a.len()];
        for (mode, function) in sets.iter().flat_map(|set| set.iter().enumerate()) {
            function(&a, &b, &mut out);
            for ((number, actual), expected) in numbers().zip(&out).zip(&expected) {
                let admitted = Expected::Value(expected[mode]).admits(T::FORMAT, actual.to_raw());
                assert!(admitted, "mode {mode} of {number:08X} is {:X}", actual.to_raw());
            }
        }
    });
}

/// The slice form and the vector form of an operation, which share no code on some processors.
macro_rules! both_forms {
    ($T:ty, $operation:ident($a:ident $(, $b:ident)?)) => {{
        fn slices<R: Rounding>($a: &[$T], _b: &[$T], out: &mut [$T]) {
            $(let $b = _b;)?
            slice::$operation($a, $($b,)? out, R::default());
        }
        #[dispatch]
        fn vectors<R: Rounding>($a: &[$T], _b: &[$T], out: &mut [$T]) {
            $(let $b = _b;)?
            for at in 0..out.len() / 8 {
                vstore8(rounding::$operation(vload8(at, $a), $(vload8(at, $b),)? R::default()), at, out);
            }
        }
        [
            [slices::<Rte>, slices::<Rtz>, slices::<Rtp>, slices::<Rtn>],
            [vectors::<Rte>, vectors::<Rtz>, vectors::<Rtp>, vectors::<Rtn>],
        ]
    }};
}

#[test]
fn half_sums() {
    sweep::<f16, f16>(&both_forms!(f16, add_rounded(a, b)), |a, b| exact::add(HALF, a, b));
}

#[test]
fn half_products() {
    sweep::<f16, f16>(&both_forms!(f16, mul_rounded(a, b)), |a, b| exact::mul(HALF, a, b));
}

#[test]
fn half_quotients() {
    sweep::<f16, f16>(&both_forms!(f16, div_rounded(a, b)), |a, b| exact::div(HALF, a, b));
}

#[test]
fn float_roots() {
    sweep::<f32, f32>(&both_forms!(f32, sqrt_rounded(a)), |a, _| exact::sqrt(FLOAT, a));
}

#[test]
fn floats_to_halves() {
    fn narrow<R: Rounding>(a: &[f32], _: &[f32], out: &mut [f16]) {
        slice::convert_rounded(a, out, R::default());
    }
    let functions = [narrow::<Rte>, narrow::<Rtz>, narrow::<Rtp>, narrow::<Rtn>];
    sweep::<f32, f16>(&[functions], |a, _| exact::convert(FLOAT, HALF, a));
}

/// How many of a float's last places `actual` is off by. A wrong special value is infinitely far off.
fn float_error(actual: f32, exact: f64) -> f64 {
    let nearest = exact as f32;
    if !nearest.is_finite() {
        let agrees = actual == nearest || actual.is_nan() && nearest.is_nan();
        return if agrees { 0.0 } else { f64::INFINITY };
    }
    let binade = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits());
    let last_place = binade.max(f32::MIN_POSITIVE.into()) * f64::from(f32::EPSILON);
    (f64::from(actual) - exact).abs() / last_place
}

fn within_one_ulp(
    name: &str,
    function: impl Fn(Float8) -> Float8 + Sync,
    reference: fn(f64) -> f64,
) {
    #[dispatch]
    fn apply(function: &impl Fn(Float8) -> Float8, values: &mut [f32]) {
        (0..values.len() / 8).for_each(|at| vstore8(function(vload8(at, values)), at, values));
    }
    // Doubles that are not negative have the order of their bits.
    let (largest, count) = (AtomicU64::new(0), AtomicU64::new(0));
    each_block(|block| {
        let arguments = block.map(f32::from_raw);
        let mut results: Vec<_> = arguments.clone().collect();
        apply(&function, &mut results);
        let errors = arguments.zip(results).map(|(x, actual)| {
            let error = float_error(actual, reference(x.into()));
            assert!(error < 1.0, "{name}({x:e}) gives {actual:e}, which is {error} ulp off");
            error
        });
        largest.fetch_max(errors.fold(0.0, f64::max).to_bits(), Ordering::Relaxed);
        count.fetch_add(BLOCK, Ordering::Relaxed);
    });
    let (largest, count) = (f64::from_bits(largest.into_inner()), count.into_inner());
    println!("{name} on {count} values of f32: {largest:.4} ulp");
}

/// The sine so many quarter turns further on. The reduction is exact, so zeros are too.
fn sine_ahead(turns: f64, more_quarters: i32) -> f64 {
    let quarters = turns.fract() * 4.0;
    let angle = (quarters - quarters.round()) * FRAC_PI_2;
    match (quarters.round() as i32 + more_quarters).rem_euclid(4) {
        0 => angle.sin(),
        1 => angle.cos(),
        2 => -angle.sin(),
        _ => -angle.cos(),
    }
}

#[test]
fn float_approximations() {
    within_one_ulp("sin_turns", sin_turns, |x| sine_ahead(x, 0));
    within_one_ulp("cos_turns", cos_turns, |x| sine_ahead(x, 1));
}

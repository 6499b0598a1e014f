//! All 2^32 pairs of halves, and all 2^32 floats, in every mode.
//!
//! That takes minutes, so by default these check a few blocks. `GENTYPE_SWEEP` turns on the rest.

use gentype::prelude::*;
use gentype::rounding::{Rounding, Rte, Rtn, Rtp, Rtz, sqrt_rounded};
use gentype::slice;
use gentype_tests::check::Expected;
use gentype_tests::format::{FLOAT, HALF, Raw};
use gentype_tests::inputs::is_sweeping;
use gentype_tests::reference::exact::{self, EachMode};

const BLOCK: u64 = 1 << 12;

type Function<S, T> = fn(&[S], &[S], &mut [T]);

/// Checks sets of four functions, one for each mode, on each 32-bit number. Its low bits are the
/// first operand, and any that are left the second.
fn sweep<S: Raw, T: Raw>(
    sets: &[[Function<S, T>; 4]],
    reference: impl Fn(u64, u64) -> EachMode + Sync,
) {
    let check_block = |block: u64| {
        let numbers = || block * BLOCK..(block + 1) * BLOCK;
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
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let blocks = (0..(1 << 32) / BLOCK).step_by(if is_sweeping() { 1 } else { 100_003 });
    std::thread::scope(|scope| {
        for thread in 0..threads {
            let (mine, check_block) = (blocks.clone().skip(thread).step_by(threads), &check_block);
            scope.spawn(move || mine.for_each(check_block));
        }
    });
}

#[test]
fn half_sums() {
    let functions = [slice::add_rte, slice::add_rtz, slice::add_rtp, slice::add_rtn];
    sweep::<f16, f16>(&[functions], |a, b| exact::add(HALF, a, b));
}

#[test]
fn half_products() {
    let functions = [slice::mul_rte, slice::mul_rtz, slice::mul_rtp, slice::mul_rtn];
    sweep::<f16, f16>(&[functions], |a, b| exact::mul(HALF, a, b));
}

#[test]
fn half_quotients() {
    let functions = [slice::div_rte, slice::div_rtz, slice::div_rtp, slice::div_rtn];
    sweep::<f16, f16>(&[functions], |a, b| exact::div(HALF, a, b));
}

#[test]
fn float_roots() {
    fn slices<R: Rounding>(a: &[f32], _: &[f32], out: &mut [f32]) {
        slice::sqrt_rounded(a, out, R::default());
    }
    #[dispatch]
    fn vectors<R: Rounding>(a: &[f32], _: &[f32], out: &mut [f32]) {
        (0..a.len() / 8).for_each(|at| vstore8(sqrt_rounded(vload8(at, a), R::default()), at, out));
    }
    let slices = [slices::<Rte>, slices::<Rtz>, slices::<Rtp>, slices::<Rtn>];
    let vectors = [vectors::<Rte>, vectors::<Rtz>, vectors::<Rtp>, vectors::<Rtn>];
    sweep::<f32, f32>(&[slices, vectors], |a, _| exact::sqrt(FLOAT, a));
}

#[test]
fn floats_to_halves() {
    fn narrow<R: Rounding>(a: &[f32], _: &[f32], out: &mut [f16]) {
        slice::convert_rounded(a, out, R::default());
    }
    let functions = [narrow::<Rte>, narrow::<Rtz>, narrow::<Rtp>, narrow::<Rtn>];
    sweep::<f32, f16>(&[functions], |a, _| exact::convert(FLOAT, HALF, a));
}

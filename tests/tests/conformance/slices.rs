//! `gentype::slice`.

use gentype::prelude::*;
use gentype::slice;
use gentype_tests::check::Expected;
use gentype_tests::format::Raw;
use gentype_tests::inputs;
use gentype_tests::reference::{self, Mode, exact};

use crate::load_store::panic_of;
use crate::per_element;

type Function<S, T> = fn([&[S]; 3], &mut [T]);

/// Runs each mode's function on all the inputs, and on every short run of them, which must leave
/// its neighbours alone.
fn check_modes<S: Raw, T: Raw>(
    inputs: &[[u64; 3]],
    functions: [Function<S, T>; 4],
    reference: impl Fn([u64; 3], Mode) -> u64,
) {
    let columns =
        [0, 1, 2].map(|at| inputs.iter().map(|row| S::from_raw(row[at])).collect::<Vec<_>>());
    let last = inputs.len() - 1;
    for (function, mode) in functions.into_iter().zip(Mode::ALL) {
        let expected: Vec<_> =
            inputs.iter().map(|&row| Expected::Value(reference(row, mode))).collect();
        for range in
            (0..75).map(|length| last - length..last).chain(std::iter::once(0..inputs.len()))
        {
            let mut out = vec![T::ONE; range.len() + 2];
            function(
                columns.each_ref().map(|column| &column[range.clone()]),
                &mut out[1..=range.len()],
            );
            assert_eq!([out[0], out[range.len() + 1]], [T::ONE; 2]);
            for (index, actual) in range.zip(&out[1..]) {
                let admitted = expected[index].admits(T::FORMAT, actual.to_raw());
                assert!(admitted, "{mode:?} of {:X?} is {:X}", inputs[index], actual.to_raw());
            }
        }
    }
}

macro_rules! functions {
    ($operands:tt: $($name:ident)*) => { [$(functions!(@one $name $operands)),*] };
    (@one $name:ident($($operand:ident),*)) => { |[$($operand,)* ..], out| slice::$name($($operand,)* out) };
}

per_element!(arithmetic, types(floats), |T, format| {
    let (pairs, triples) = (inputs::pairs(format, 1000), inputs::triples(format, 1000));
    check_modes::<T, T>(
        &pairs,
        functions!((a, b): add_rte add_rtz add_rtp add_rtn),
        |[a, b, _], mode| reference::add(format, a, b, mode),
    );
    check_modes::<T, T>(
        &pairs,
        functions!((a, b): sub_rte sub_rtz sub_rtp sub_rtn),
        |[a, b, _], mode| reference::sub(format, a, b, mode),
    );
    check_modes::<T, T>(
        &pairs,
        functions!((a, b): mul_rte mul_rtz mul_rtp mul_rtn),
        |[a, b, _], mode| reference::mul(format, a, b, mode),
    );
    check_modes::<T, T>(
        &pairs,
        functions!((a, b): div_rte div_rtz div_rtp div_rtn),
        |[a, b, _], mode| reference::div(format, a, b, mode),
    );
    check_modes::<T, T>(
        &pairs,
        functions!((a): sqrt_rte sqrt_rtz sqrt_rtp sqrt_rtn),
        |[a, ..], mode| exact::sqrt(format, a)[mode as usize],
    );
    check_modes::<T, T>(
        &triples,
        functions!((a, b, c): fma_rte fma_rtz fma_rtp fma_rtn),
        |[a, b, c], mode| reference::fma(format, a, b, c, mode),
    );
});

fn check_conversion<S: Raw, T: Raw>() {
    let mut inputs = inputs::convertibles(S::FORMAT);
    inputs.retain(|&[a, ..]| S::FORMAT != T::FORMAT || !S::FORMAT.is_nan(a));
    let functions: [Function<S, T>; 4] =
        functions!((from): convert_rte convert_rtz convert_rtp convert_rtn);
    check_modes::<S, T>(&inputs, functions, |[a, ..], mode| {
        reference::convert(S::FORMAT, T::FORMAT, a, mode, false)
    });
}

per_element!(conversions, types(floats), |S, _format| {
    check_conversion::<S, f16>();
    check_conversion::<S, f32>();
    check_conversion::<S, f64>();
    check_conversion::<S, u8>();
});

#[test]
fn default_conversion_and_slices_of_vectors() {
    let (mut ints, mut halves) = ([0; 2], [f16::ZERO; 2]);
    slice::convert(&[1.9, -2051.0], &mut ints);
    slice::convert(&[1.0, -2051.0], &mut halves);
    assert_eq!((ints, halves.map(f32::from)), ([1, -2051], [1.0, -2052.0]));

    let mut out = vec![Float3::ZERO; 5];
    slice::add_rtp(&[Float3::ONE; 5], &[Float3::splat(1e-30); 5], &mut out);
    assert_eq!(out, [Float3::splat(1.0f32.next_up()); 5]);

    let mut bytes = [UChar3::ZERO; 5];
    slice::convert_rtp(&out, &mut bytes);
    assert_eq!(bytes, [UChar3::splat(2); 5]);
    slice::convert(&bytes, &mut out);
    assert_eq!(out, [Float3::splat(2.0); 5]);
}

#[test]
fn unequal_lengths_are_refused_before_anything_is_written() {
    let (long, short, mut out) = ([1.0f32; 9], [1.0f32; 8], [7.0; 9]);
    assert_eq!(
        panic_of(|| slice::add_rtp(&long, &short, &mut out)),
        "slices differ in length: the inputs have [9, 8] elements, and the output has 9"
    );
    panic_of(|| slice::fma_rtz(&long, &long, &short, &mut out));
    panic_of(|| slice::sqrt_rtn(&long, &mut out[1..]));
    panic_of(|| slice::convert(&short, &mut out));
    assert_eq!(out, [7.0; 9]);
}

#[cfg(target_arch = "x86_64")]
mod control_register {
    use std::hint::black_box;

    use super::*;

    const EXCEPTION_FLAGS: u32 = 0x3F;
    const DIVIDED_BY_ZERO: u32 = 0x04;

    fn read() -> u32 {
        let mut value = 0;
        // SAFETY: this writes only `value`.
        unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack)) };
        value
    }

    /// Leaves the flag for division by zero set, and no other.
    fn raise_one_flag() {
        let value = 0x1F80 | DIVIDED_BY_ZERO;
        // SAFETY: the control bits are Rust's default, and assembly may change the flags.
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &raw const value, options(nostack)) };
    }

    per_element!(is_left_as_it_was_found, types(floats), |T, _format| {
        let check = |functions: &[Function<T, T>], may_raise: u32| {
            // Every operation on these is inexact.
            let (a, b, mut out) = ([T::literal(0.001); 37], [T::literal(7.1); 37], [T::ZERO; 37]);
            for function in functions {
                raise_one_flag();
                let before = read();
                function(black_box([&a, &b, &b]), black_box(&mut out));
                let after = read();
                assert_eq!((after & before, after & !before & !may_raise), (before, 0));
            }
        };
        let may_raise = if Isa::current() == Isa::Portable { EXCEPTION_FLAGS } else { 0 };
        check(&functions!((a, b): add_rte add_rtp sub_rtn mul_rtz div_rtn), may_raise);
        check(&functions!((a): sqrt_rte sqrt_rtp), may_raise);
        check(&functions!((a, b, c): fma_rtz fma_rtp fma_rtn), may_raise);
        let is_half = size_of::<T>() == 2;
        check(&functions!((a, b, c): fma_rte), if is_half { EXCEPTION_FLAGS } else { may_raise });
    });

    #[test]
    fn has_the_default_mode_after_a_vector_operation() {
        black_box(fma_rtp(black_box(Double4::ONE), 3.0, 1e-30));
        assert_eq!(read() & !EXCEPTION_FLAGS, 0x1F80);
    }

    /// An audio host sets them. Rust does not allow for that, so only assembly and ordinary numbers meet them here.
    #[test]
    fn keeps_the_bits_that_flush_to_zero() {
        const FLUSHING: u32 = 0x9FC0;
        extern "sysv64" fn work() {
            black_box(fma_rtp(black_box(Double4::ONE), 3.0, 1e-30));
            black_box(fma_rtn(black_box(Float8::ONE), 3.0, 1e-10));
            black_box(mul_rtz(black_box(Half8::ONE), Half8::ONE));
            slice::add_rtp(black_box(&[1.0f32; 9]), &[1e-10; 9], black_box(&mut [0.0; 9]));
        }
        // The default, the host's setting, and what is found after the call.
        let mut controls = [read(), FLUSHING, 0];
        // SAFETY: this writes only `controls`, and ends with MXCSR as it began.
        unsafe {
            std::arch::asm!(
                "ldmxcsr [r12 + 4]",
                "call {work}",
                "stmxcsr [r12 + 8]",
                "ldmxcsr [r12]",
                work = sym work,
                in("r12") &raw mut controls,
                clobber_abi("sysv64"),
            );
        }
        assert_eq!(controls[2] & !EXCEPTION_FLAGS, FLUSHING);
    }
}

//! The math of `gentype::slice`, which must give the bits of the scalar built-ins.

use gentype::prelude::*;
use gentype::slice;
use gentype_tests::format::{FLOAT, Format, Raw};
use gentype_tests::inputs::{self, Random};
use gentype_tests::memory::Memory;

use crate::load_store::panic_of;
use crate::per_element;

struct Function {
    name: &'static str,
    operands: &'static [Format],
    result: Format,
    of_slices: fn(&[Memory], &mut Memory),
    of_scalars: fn([u64; 3]) -> u64,
}

/// `functions!((x: f32, n: i32) -> f32: ldexp pown)` checks each.
macro_rules! functions {
    (@one $name:ident($($operand:ident: $T:ty),*) -> $R:ty) => {
        Function {
            name: stringify!($name),
            operands: &[$(<$T>::FORMAT),*],
            result: <$R>::FORMAT,
            of_slices: |operands, out| {
                let [$($operand),*] = operands else { unreachable!() };
                slice::$name($($operand.elements::<$T>(),)* out.elements_mut::<$R>());
            },
            of_scalars: |[$($operand,)* ..]| <$R>::to_raw($name($(<$T>::from_raw($operand)),*)),
        }
    };
    ($operands:tt -> $R:ty: $($name:ident)*) => {
        $(check(&functions!(@one $name $operands -> $R));)*
    };
}

/// Runs of ordinary numbers, in which a vector takes its shortcuts, and then edges and any others.
fn column(format: Format, position: usize) -> Vec<u64> {
    let (mut random, edges) = (Random(51 + position as u64), inputs::edges(format));
    let value = |index| match (format, index / 40) {
        (Format::Float(_), 0) => format.magnitude(random.float_near(format, -1)),
        (Format::Float(_), 1) => format.magnitude(random.float_near(format, 1)),
        (Format::Float(_), 2) => random.float_near(format, index as i32 % 7 - 3),
        (_, 0..=2) => format.wrap(random.offset(5).into()),
        (_, 3) if position == 0 => edges[index % edges.len()],
        (_, 3 | 4) => edges[random.below(edges.len() as u64) as usize],
        _ => random.value(format),
    };
    (0..237).map(value).collect()
}

fn check(function: &Function) {
    let Function { name, operands, result, .. } = *function;
    let columns = Vec::from_iter(operands.iter().zip(0..).map(|(&format, at)| column(format, at)));
    let inputs =
        Vec::from_iter((0..operands.len()).map(|at| Memory::new(operands[at], at, &columns[at])));
    let mut out = Memory::new(result, 3, &columns[0]);
    (function.of_slices)(&inputs, &mut out);
    for index in 0..columns[0].len() {
        let row = [0, 1, 2].map(|at| columns.get(at).map_or(0, |column| column[index]));
        let (actual, expected) = (out.get(index), (function.of_scalars)(row));
        assert!(
            result.is_same(actual, expected),
            "{name} of {row:X?} on {} is {actual:X}, not {expected:X}",
            Isa::current()
        );
    }
}

#[test]
fn each_function_of_one_operand() {
    functions!((x: f32) -> f32:
        acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc exp
        exp2 exp10 expm1 fabs floor lgamma log log1p log2 log10 logb rint round rsqrt sin sinh sinpi
        sqrt tan tanh tanpi tgamma trunc);
    functions!((x: f32) -> i32: ilogb);
    functions!((code: u32) -> f32: nan);
}

#[test]
fn each_function_of_several_operands() {
    functions!((x: f32, y: f32) -> f32:
        atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder);
    functions!((a: f32, b: f32, c: f32) -> f32: fma mad);
    functions!((x: f32, n: i32) -> f32: ldexp pown rootn);
}

#[test]
fn each_relaxed_function() {
    functions!((x: f32) -> f32:
        half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt
        half_sin half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 native_log
        native_log2 native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan);
    functions!((x: f32, y: f32) -> f32: half_divide half_powr native_divide native_powr);
}

per_element!(each_shape_of_function, types(f16, f64), |T, _format| {
    functions!((x: T) -> T: exp);
    functions!((x: T) -> i32: ilogb);
    functions!((code: <T as Gentype>::Unsigned) -> T: nan);
    functions!((x: T, y: T) -> T: fdim);
    functions!((x: T, n: i32) -> T: ldexp);
    functions!((a: T, b: T, c: T) -> T: fma);
});

/// Checks `copysign`, whose stores are aligned to the output, and that it writes nowhere else.
fn check_lengths(format: Format, run: fn(&[Memory], &mut Memory)) {
    let mut random = Random(52);
    let [x, y, old] =
        [(); 3].map(|()| Vec::from_iter((0..3001).map(|_| random.bits() & format.ones())));
    let signed = |(&x, &y): (&u64, &u64)| format.magnitude(x) | y & format.top_bit();
    let new = Vec::from_iter(x.iter().zip(&y).map(signed));
    let size = format.bits() as usize / 8;
    for offset in 0..(64 / size).min(16) {
        let inputs = [Memory::new(format, offset * 3, &x), Memory::new(format, 1, &y)];
        let before = Memory::new(format, offset, &old);
        let (mut after, mut done) = (before.clone(), 0);
        for length in (0..=300).chain([2048, 3001]) {
            (done..length).for_each(|index| after.set(index, new[index]));
            done = length;
            let mut out = before.prefix(length);
            run(&inputs.each_ref().map(|input| input.prefix(length)), &mut out);
            assert_eq!(out, after, "length {length} at offset {offset}");
        }
    }
}

per_element!(every_length_and_alignment, types(floats), |T, format| {
    check_lengths(format, |inputs, out| {
        slice::copysign(inputs[0].elements::<T>(), inputs[1].elements::<T>(), out.elements_mut());
    });
});

#[test]
fn a_later_operand_is_a_slice_or_one_scalar() {
    let xs = Vec::from_iter((0..37).map(|n| n as f32));
    let (mut twos, mut out) = ([2.0; 37], vec![0.0; 37]);
    let expected = |f: fn(f32) -> f32| Vec::from_iter(xs.iter().copied().map(f));
    slice::fma(&xs, 3.0, &xs, &mut out);
    assert_eq!(out, expected(|x| 4.0 * x));
    slice::fma(&xs, &twos, 1.0, &mut out);
    assert_eq!(out, expected(|x| 2.0 * x + 1.0));
    slice::fmax(&xs, &mut twos, &mut out);
    assert_eq!(out, expected(|x| x.max(2.0)));
    slice::ldexp(&xs, 3, &mut out);
    assert_eq!(out, expected(|x| 8.0 * x));
    slice::native_divide(&xs, 4.0, &mut out);
    assert_eq!(out, expected(|x| native_divide(x, 4.0)));
}

#[test]
fn slices_of_vectors() {
    let xs = Vec::from_iter((1..12).map(|n| Float3::new(1.0, -2.0, 4.0) * n as f32));
    let (mut out, mut exponents) = (vec![Float3::ZERO; 11], vec![Int3::ZERO; 11]);
    let lanes = |vectors: &[Float3]| Vec::from_iter(vectors.iter().flat_map(|v| v.to_array()));
    let expected = |f: fn(f32) -> f32| Vec::from_iter(lanes(&xs).into_iter().map(f));
    slice::fmax(&xs, 3.0, &mut out);
    assert_eq!(lanes(&out), expected(|x| x.max(3.0)));
    slice::fma(&xs, &xs, 1.0, &mut out);
    assert_eq!(lanes(&out), expected(|x| x * x + 1.0));
    slice::half_recip(&xs, &mut out);
    assert_eq!(lanes(&out), expected(half_recip));
    slice::ilogb(&xs, &mut exponents);
    assert_eq!([exponents[0], exponents[10]], [Int3::new(0, 1, 2), Int3::new(3, 4, 5)]);
    slice::ldexp(&xs, &exponents, &mut out);
    assert_eq!(out[10], Float3::new(88.0, -352.0, 1408.0));
    slice::nan(&[UInt3::new(1, 2, 3); 11], &mut out);
    assert!(lanes(&out).into_iter().all(|lane| FLOAT.is_nan(lane.to_raw())));

    let mut pairs = [Double2::ZERO; 5];
    slice::copysign(&[Double2::ONE; 5], &[Double2::new(-0.0, 0.0); 5], &mut pairs);
    assert_eq!(pairs, [Double2::new(-1.0, 1.0); 5]);
}

#[test]
fn unequal_lengths_are_refused_before_anything_is_written() {
    let (long, short, mut out) = ([1.0f32; 40], [1.0f32; 39], [7.0; 40]);
    let message = |inputs: &str, output: usize| {
        format!(
            "slices differ in length: the inputs have {inputs} elements, and the output has {output}"
        )
    };
    assert_eq!(panic_of(|| slice::exp(&short, &mut out)), message("[39]", 40));
    assert_eq!(panic_of(|| slice::exp(&long, &mut out[1..])), message("[40]", 39));
    assert_eq!(panic_of(|| slice::exp(&[], &mut out)), message("[0]", 40));
    assert_eq!(panic_of(|| slice::pow(&long, &short, &mut out)), message("[40, 39]", 40));
    assert_eq!(panic_of(|| slice::fma(&long, 1.0, &short, &mut out)), message("[40, 39]", 40));
    assert_eq!(panic_of(|| slice::ldexp(&long, &[1], &mut out)), message("[40, 1]", 40));
    assert_eq!(panic_of(|| slice::half_divide(&short, &long, &mut out)), message("[39, 40]", 40));
    assert_eq!(panic_of(|| slice::nan(&[1u32; 39], &mut out)), message("[39]", 40));
    assert_eq!(out, [7.0; 40]);
}

/// As `slice::add_rtp` does.
#[test]
fn the_lengths_in_a_refusal_count_vectors_and_not_lanes() {
    assert_eq!(
        panic_of(|| slice::exp(&[Float3::ONE; 5], &mut [Float3::ZERO; 2])),
        "slices differ in length: the inputs have [5] elements, and the output has 2"
    );
}

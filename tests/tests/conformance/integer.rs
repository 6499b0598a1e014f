//! The integer built-ins.

use gentype::prelude::*;
use gentype_tests::check::{Case, moved};
use gentype_tests::format::Format::{self, Signed, Unsigned};
use gentype_tests::reference::integer::{self as exact, Reference};
use gentype_tests::{check, inputs};

use crate::widths::some_widths;
use crate::{each_width, per_element};

/// The grid of edges in the first two operands, and seeded values in all three.
fn cases(format: Format, reference: Reference) -> Vec<Case> {
    let edges = inputs::edges(format);
    let mut operands = inputs::pairs(format, 150);
    operands
        .iter_mut()
        .zip(edges.iter().step_by(5).cycle())
        .take(144)
        .for_each(|([.., c], &edge)| *c = edge);
    moved(&operands, |operands| reference(format, operands))
}

macro_rules! sums {
    ($widths:ident, $T:ident, $format:ident) => {{
        let [magnitudes, distances, sums, differences, halves, rounded_halves] =
            [exact::abs, exact::abs_diff, exact::add_sat, exact::sub_sat, exact::hadd, exact::rhadd]
                .map(|reference| cases($format, reference));
        $widths!(V of $T => {
            check!(magnitudes, |a: V| abs(a));
            check!(distances, |a: V, b: V| abs_diff(a, b));
            check!(sums, |a: V, b: V| add_sat(a, b));
            check!(differences, |a: V, b: V| sub_sat(a, b));
            check!(halves, |a: V, b: V| hadd(a, b));
            check!(rounded_halves, |a: V, b: V| rhadd(a, b));
        });
    }};
}

// Vectors of up to eight bytes have a path of their own.
per_element!(sums, types(i8, u8, i16, u16), |T, format| {
    sums!(each_width, T, format);
});
per_element!(sums, types(i32, u32, i64, u64), |T, format| {
    sums!(some_widths, T, format);
});

per_element!(products, types(integers), |T, format| {
    let triples = inputs::triples(format, 300);
    let high = cases(format, exact::mad_hi);
    let clamped = moved(&triples, |operands| exact::mad_sat(format, operands));
    some_widths!(V of T => {
        check!(high, |a: V, b: V, c: V| mad_hi(a, b, c));
        check!(clamped, |a: V, b: V, c: V| mad_sat(a, b, c));
    });
});

per_element!(short_products, types(i32, u32), |T, format| {
    let (products, sums) = (cases(format, exact::mul24), cases(format, exact::mad24));
    some_widths!(V of T => {
        check!(products, |a: V, b: V| mul24(a, b));
        check!(sums, |a: V, b: V, c: V| mad24(a, b, c));
    });
});

per_element!(bits, types(integers), |T, format| {
    let [leading, trailing, ones, reversed, rotated] =
        [exact::clz, exact::ctz, exact::popcount, exact::bit_reverse, exact::rotate]
            .map(|reference| cases(format, reference));
    some_widths!(V of T => {
        check!(leading, |a: V| clz(a));
        check!(trailing, |a: V| ctz(a));
        check!(ones, |a: V| popcount(a));
        check!(reversed, |a: V| bit_reverse(a));
        check!(rotated, |a: V, count: V| rotate(a, count));
    });
});

per_element!(upsample, types(i8, u8, i16, u16, i32, u32), |T, format| {
    let joined = cases(format, exact::upsample);
    some_widths!(V of T => check!(joined, |high: V, low: <V as Gentype>::Unsigned| upsample(high, low)));
});

per_element!(bitfields, types(integers), |T, format| {
    let (bits, mut random) = (format.bits(), inputs::Random(9));
    let limits = [0, 1, 3, bits / 2, bits - 1, bits, bits + 1, u32::MAX];
    for (offset, count) in limits.into_iter().flat_map(|offset| limits.map(|count| (offset, count)))
    {
        let [a, b] = [(); 2].map(|()| random.bits() & format.ones());
        let operands = [[a, b, 0], [a ^ format.ones(), b, 0], [a, b ^ format.ones(), 0]];
        let inserted = moved(&operands, |[a, b, _]| exact::insert(format, a, b, offset, count));
        let [signed, unsigned] = [true, false].map(|signed| {
            moved(&operands, |[a, ..]| exact::extract(format, a, offset, count, signed))
        });
        some_widths!(V of T => {
            check!(inserted, |a: V, b: V| bitfield_insert(a, b, offset, count));
            check!(signed, |a: V| bitfield_extract_signed(a, offset, count));
            check!(unsigned, |a: V| bitfield_extract_unsigned(a, offset, count));
        });
    }
});

/// Sixteen results as scalars, as two vectors of eight, and as one of sixteen.
type Forms<'a> = &'a dyn Fn([UChar16; 3]) -> [UChar16; 3];

/// Checks every pair of the first two operands. Each pair gets one third operand, which runs
/// through all values as either of them does, and in a sweep gets them all.
fn every_byte(name: &str, format: Format, operands: usize, reference: Reference, forms: Forms) {
    let seconds = if operands > 1 { u8::MAX } else { 0 };
    let thirds = if operands > 2 && inputs::is_sweeping() { u8::MAX } else { 0 };
    for (second, third) in (0..=seconds).flat_map(|b| (0..=thirds).map(move |c| (b, c))) {
        for start in (0..=u8::MAX).step_by(16) {
            let a = UChar16::from_fn(|lane| start + lane as u8);
            let (b, c) =
                (UChar16::splat(second), a * 37 + second.wrapping_mul(11).wrapping_add(third));
            let expected = UChar16::from_fn(|lane| {
                reference(format, [a[lane].into(), second.into(), c[lane].into()]) as u8
            });
            assert_eq!(forms([a, b, c]), [expected; 3], "{name} of {a:?}, {second}, {c:?}");
        }
    }
}

per_element!(every_byte, types(i8, u8), |T, format| {
    macro_rules! check_all {
        ($($name:ident($($operand:ident),+)),*) => {$(
            every_byte(stringify!($name), format, [$(stringify!($operand)),+].len(), exact::$name, &|bytes| {
                let [$($operand,)+ ..] = bytes.map(Vector::<T, 16>::from_unsigned);
                [
                    UChar16::from_fn(|lane| $name($($operand[lane]),+).as_unsigned()),
                    UChar16::from(($name($($operand.lo()),+).as_unsigned(), $name($($operand.hi()),+).as_unsigned())),
                    $name($($operand),+).as_unsigned(),
                ]
            });
        )*};
    }
    check_all!(abs(a), clz(a), ctz(a), popcount(a), bit_reverse(a));
    check_all!(abs_diff(a, b), add_sat(a, b), sub_sat(a, b), hadd(a, b), rhadd(a, b));
    check_all!(mul_hi(a, b), rotate(a, b), mad_hi(a, b, c), mad_sat(a, b, c));
});

per_element!(every_joined_pair_and_field, types(i8, u8), |T, format| {
    for (a, b) in (0..256).flat_map(|a| (0..256).map(move |b| (a, b))) {
        let joined = upsample(a as T, b as u8).as_unsigned();
        assert_eq!(joined, exact::upsample(format, [a, b, 0]) as u16);
    }
    for (offset, count) in (0..=8).flat_map(|offset| (0..=8).map(move |count| (offset, count))) {
        for (a, b) in (0..256).map(|a| (a, (a * 37 + 11) % 256)) {
            let actual = [
                bitfield_insert(a as T, b as T, offset, count).as_unsigned(),
                bitfield_extract_signed(a as T, offset, count).as_unsigned(),
                bitfield_extract_unsigned(a as T, offset, count),
            ];
            let extract = |signed| exact::extract(format, a, offset, count, signed);
            let expected =
                [exact::insert(format, a, b, offset, count), extract(true), extract(false)];
            assert_eq!(actual.map(u64::from), expected, "{a:X}, {b:X}, {offset}, {count}");
        }
    }
});

#[test]
fn dot_products_of_bytes() {
    let mut operands = inputs::triples(Unsigned(32), 300);
    let extremes = [0x7F7F_7F7F, 0x8080_8080, 0xFFFF_FFFF];
    operands.extend(extremes.into_iter().flat_map(|a| extremes.map(|b| [a, b, 0x7FFF_0000])));
    macro_rules! check_signs {
        ($A:ident $a:ident, $B:ident $b:ident => $Sum:ident $sum:ident, $packed:ident, $accumulating:ident) => {{
            let product = |a, b| exact::byte_dot([$a(8), $b(8)], a, b);
            let plain = moved(&operands, |[a, b, _]| $sum(32).wrap(product(a, b)));
            let clamped = moved(&operands, |[a, b, c]| {
                exact::saturate($sum(32), product(a, b) + $sum(32).integer(c))
            });
            check!(plain, |a: u32, b: u32| dot($A(a), $B(b)));
            check!(plain, |a: u32, b: u32| $packed(a, b));
            check!(clamped, |a: u32, b: u32, c: $Sum| dot_acc_sat($A(a), $B(b), c));
            check!(clamped, |a: u32, b: u32, c: $Sum| $accumulating(a, b, c));
        }};
    }
    check_signs!(as_uchar4 Unsigned, as_uchar4 Unsigned => u32 Unsigned, dot_4x8packed_uu_uint, dot_acc_sat_4x8packed_uu_uint);
    check_signs!(as_char4 Signed, as_char4 Signed => i32 Signed, dot_4x8packed_ss_int, dot_acc_sat_4x8packed_ss_int);
    check_signs!(as_uchar4 Unsigned, as_char4 Signed => i32 Signed, dot_4x8packed_us_int, dot_acc_sat_4x8packed_us_int);
    check_signs!(as_char4 Signed, as_uchar4 Unsigned => i32 Signed, dot_4x8packed_su_int, dot_acc_sat_4x8packed_su_int);
}

/// The operands are constants, so a release build checks what the optimiser folds them to.
#[test]
fn wide_intermediates_are_kept() {
    assert_eq!((hadd(-1, 0), rhadd(i32::MAX, i32::MAX)), (-1, i32::MAX));
    assert_eq!(hadd(Char8::splat(-1), 0), Char8::splat(-1));
    assert_eq!((mad_sat(1i64, -1, 0), mad_sat(i64::MAX, 2, i64::MIN)), (-1, i64::MAX - 1));
    assert_eq!(mad_sat(Long2::ONE, -1, 0), Long2::splat(-1));
    assert_eq!((abs(i8::MIN), abs_diff(i8::MIN, i8::MAX)), (128, 255));
}

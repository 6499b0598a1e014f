//! Operators and comparisons.

use std::cmp::Ordering::{Equal, Greater, Less};

use gentype::prelude::*;
use gentype_tests::check::{Case, computed, moved, truth};
use gentype_tests::format::Format;
use gentype_tests::inputs::Random;
use gentype_tests::reference::{self, Operator};
use gentype_tests::{check, inputs};

use crate::{each_vector, each_width, per_element};

/// Checks an operator at every width, and its other forms at one. Width 1 has these rules inside
/// an overload.
macro_rules! operator {
    ($T:ident, $format:ident, $rule:ident, $scalar:ident, $op:tt, $assign:tt) => {{
        let cases = computed(&inputs::pairs($format, 500), |[a, b, _]| {
            reference::operator($format, Operator::$rule, a, b)
        });
        check!(cases, |a: $T, b: $T| $scalar(a, b));
        each_vector!(V of $T => check!(cases, |a: V, b: V| a $op b));
        check!(cases, |a: $T, b: $T| (Vector::<$T, 3>::splat(a) $op b).z());
        check!(cases, |a: $T, b: $T| (a $op Vector::<$T, 3>::splat(b)).z());
        check!(cases, |a: Vector<$T, 2>, b: Vector<$T, 2>| { let mut a = a; a $assign b; a });
    }};
}

macro_rules! scalar_operators {
    ($set:ident: $($name:ident $op:tt),*) => {$(
        #[overload(types($set), widths(scalar))]
        fn $name(a: Gen, b: Gen) -> Gen {
            a $op b
        }
    )*};
}

scalar_operators!(all: plus +, minus -, times *, over /);
scalar_operators!(integers: modulo %, and &, or |, xor ^, left <<, right >>);

per_element!(arithmetic, types(all), |T, format| {
    operator!(T, format, Add, plus, +, +=);
    operator!(T, format, Sub, minus, -, -=);
    operator!(T, format, Mul, times, *, *=);
    operator!(T, format, Div, over, /, /=);
    let negated = moved(&inputs::singles(format, 100), |[a, ..]| match format {
        Format::Float(_) => a ^ format.top_bit(),
        _ => a.wrapping_neg(),
    });
    each_vector!(V of T => check!(negated, |a: V| -a));
});

per_element!(integer_operators, types(integers), |T, format| {
    operator!(T, format, Rem, modulo, %, %=);
    operator!(T, format, BitAnd, and, &, &=);
    operator!(T, format, BitOr, or, |, |=);
    operator!(T, format, BitXor, xor, ^, ^=);
    operator!(T, format, Shl, left, <<, <<=);
    operator!(T, format, Shr, right, >>, >>=);
    let inverted = moved(&inputs::singles(format, 100), |[a, ..]| !a);
    each_vector!(V of T => check!(inverted, |a: V| !a));
});

per_element!(comparisons, types(all), |T, format| {
    let pairs = inputs::pairs(format, 200);
    let holding = |orders: &[_]| {
        moved(&pairs, |[a, b, _]| truth(orders.contains(&reference::compare(format, a, b))))
    };
    let [eq, lt, gt] = [Equal, Less, Greater].map(Some);
    let [eq, ne, lt, le, gt, ge] =
        [&[eq][..], &[lt, gt, None], &[lt], &[lt, eq], &[gt], &[gt, eq]].map(holding);
    each_width!(V of T => {
        check!(eq, |a: V, b: V| a.cmp_eq(b));
        check!(ne, |a: V, b: V| a.cmp_ne(b));
        check!(lt, |a: V, b: V| a.cmp_lt(b));
        check!(le, |a: V, b: V| a.cmp_le(b));
        check!(gt, |a: V, b: V| a.cmp_gt(b));
        check!(ge, |a: V, b: V| a.cmp_ge(b));
    });
});

#[test]
fn shift_counts_are_masked_and_have_any_integer_type() {
    assert_eq!(UChar4::splat(1) << 9, UChar4::splat(2));
    assert_eq!(Int4::splat(1) << 33, Int4::splat(2));
    assert_eq!(Long2::splat(-8) >> UChar2::new(1, 66), Long2::new(-4, -2));
    assert_eq!(UShort2::splat(1) << 17usize, UShort2::splat(2));
    assert_eq!(UShort2::splat(1) << -1i8, UShort2::splat(0x8000));
}

/// Every lane has the same count, which is any number of the format `counts`.
fn shifted_alike(format: Format, counts: Format, operator: Operator) -> Vec<Case> {
    let near = (-2..=66).map(|count| counts.wrap(count));
    let (mut random, mut operands) = (Random(21), Vec::new());
    for count in near.chain(inputs::edges(counts)) {
        // Every width divides this number of lanes.
        operands.extend([(); 48].map(|()| [random.bits() & format.ones(), count, 0]));
    }
    computed(&operands, |[a, count, _]| reference::operator(format, operator, a, count))
}

per_element!(shifts_by_one_count, types(integers), |T, format| {
    let cases = |counts| [Operator::Shl, Operator::Shr].map(|op| shifted_alike(format, counts, op));
    let [left, right] = cases(Format::Signed(32));
    each_vector!(V of T => {
        check!(left, |a: V, count: i32| a << count);
        check!(right, |a: V, count: i32| a >> count);
    });
});

per_element!(shifts_by_a_count_of, types(integers), |Count, counts| {
    let left = shifted_alike(Format::Unsigned(8), counts, Operator::Shl);
    check!(left, |a: UChar16, count: Count| a << count);
    let right = shifted_alike(Format::Signed(64), counts, Operator::Shr);
    check!(right, |a: Long4, count: Count| a >> count);
});

#[test]
#[allow(clippy::op_ref, reason = "references are what is tested")]
fn operands_may_be_references() {
    let (a, b) = (Int2::new(7, 9), Int2::new(2, 3));
    assert_eq!([&a - &b, &a - b, a - &b], [Int2::new(5, 6); 3]);
    assert_eq!((-&a, !&a, &a * 2), (Int2::new(-7, -9), Int2::new(-8, -10), Int2::new(14, 18)));
}

//! In an overload, scalars follow the operator rules of vectors, and other types keep Rust's.

use std::num::Wrapping;
use std::time::Duration;

use gentype::prelude::*;

use crate::half;

#[overload(types(i8, u8), widths(1, 2))]
fn binary(a: Gen, b: Gen) -> [Gen; 8] {
    [a + b, a - b, a * b, a / b, a % b, a << b, a >> b, -a]
}

#[overload(types(i8, u8), widths(1))]
fn assigning(a: Gen, b: Gen) -> [Gen; 8] {
    let mut all = [a; 8];
    all[0] += b;
    all[1] -= b;
    all[2] *= b;
    all[3] /= b;
    all[4] %= b;
    all[5] <<= b;
    all[6] >>= b;
    all[7] = -all[7];
    all
}

#[overload(types(i8, u8), widths(1))]
fn borrowing(a: &Gen, b: &Gen) -> [Gen; 8] {
    [a + b, *a - b, a * *b, a / b, a % b, a << b, a >> b, -*a]
}

#[test]
fn every_pair_of_bytes_gives_what_a_vector_gives() {
    fn check<T: Binary + Assigning + Borrowing + gentype::Scalar>(a: T, b: T)
    where
        Vector<T, 2>: Binary,
    {
        let lanes = binary(Vector::<T, 2>::splat(a), Vector::<T, 2>::splat(b)).map(|v| v[0]);
        assert_eq!([binary(a, b), assigning(a, b), borrowing(&a, &b)], [lanes; 3], "{a}, {b}");
    }
    for a in 0..=u8::MAX {
        for b in 0..=u8::MAX {
            check(a, b);
            check(a.cast_signed(), b.cast_signed());
        }
    }
}

#[test]
fn the_edges() {
    assert_eq!(binary(200u8, 0), [200, 200, 0, 0, 200, 200, 200, 56]);
    assert_eq!(binary(i8::MIN, -1), [127, -127, i8::MIN, i8::MIN, 0, 0, -1, i8::MIN]);
}

#[test]
fn literal_operands_and_other_count_types() {
    #[overload(types(u8, i64), widths(1))]
    fn edges(x: Gen, count: usize) -> [Gen; 4] {
        [x << 65, x / 0, x >> count, Gen::MAX + 1]
    }
    assert_eq!(edges(4u8, 65), [8, 0, 2, 0]);
    assert_eq!(edges(4i64, 65), [8, 0, 2, i64::MIN]);
}

#[test]
fn a_negated_reference_wraps() {
    #[overload(types(i8), widths(1, 2))]
    fn negate(x: &Gen) -> Gen {
        -x
    }
    assert_eq!(negate(&i8::MIN), i8::MIN);
    assert_eq!(negate(&Char2::ONE), Char2::splat(-1));
}

#[test]
fn a_half_gives_the_bits_of_a_lane() {
    #[overload(types(f16), widths(1, 2))]
    fn arithmetic(a: Gen, b: Gen) -> [u16; 5] {
        let mut sum = a;
        sum += b;
        [sum, a - b, a * b, a / b, -a].map(|x| x.lane(0).to_bits())
    }
    let values = [0.0, -0.0, 6e-8, 0.1, 3.0, 65504.0, f32::INFINITY].map(half);
    for a in values {
        for b in values {
            assert_eq!(arithmetic(a, b), arithmetic(Half2::splat(a), b), "{a}, {b}");
        }
    }
}

#[test]
fn other_types_keep_their_operators() {
    #[overload(types(i32), widths(1, 2))]
    fn describe(x: Gen, words: &[String]) -> String {
        let last = words.len() - 1;
        let mut text = words[last - 1].clone() + " " + &words[last];
        text += &(Duration::from_secs(1) * 2).as_secs().to_string();
        let (add, negate) = (|a, b| a + b, |a| -a);
        let wide: i128 = -i128::from(add(1, negate(3)));
        let evens = (0..last + 2).map(|i| i * 2).sum::<usize>();
        let flag = (last > 0) & !words.is_empty() | false;
        let (wrapped, width) = (-Wrapping(1u8) + Wrapping(2), 2);
        format!("{text} {wide} {evens:width$} {flag} {wrapped} {next}", next = x.lane(0) + 1)
    }
    let words = ["a".to_owned(), "b".to_owned()];
    assert_eq!(describe(i32::MAX, &words), "a b2 2  6 true 1 -2147483648");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "subtract with overflow")]
fn an_index_still_reports_overflow() {
    #[overload(types(i32), widths(1))]
    fn last(values: &[Gen]) -> Gen {
        values[values.len() - 1]
    }
    last::<i32>(&[]);
}

#[test]
fn operands_run_once_and_in_order() {
    #[overload(types(i32), widths(1))]
    fn trace(x: Gen) -> Vec<Gen> {
        let mut log = Vec::new();
        let mut note = |value| {
            log.push(value);
            value
        };
        let mut pair = [note(x) - note(2) * note(3), 1];
        pair[0] += pair[1];
        log.push(pair[0]);
        log
    }
    assert_eq!(trace(1), [1, 2, 3, -4]);
}

#[test]
fn a_stand_in_keeps_its_own_negation() {
    #[derive(Clone, Copy, Debug, PartialEq, Gentype)]
    #[gentype(no_operators)]
    struct Shade(u8);
    impl std::ops::Neg for Shade {
        type Output = Self;
        fn neg(self) -> Self {
            Self(!self.0)
        }
    }
    #[overload(types(u8), widths(1))]
    fn both(x: Gen) -> (Gen, Shade) {
        (-x, -Shade(x))
    }
    assert_eq!(both(1u8), (255, Shade(254)));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "attempt to negate with overflow")]
fn isize_keeps_rusts_negation() {
    #[overload(types(u8), widths(1))]
    fn negated(_: Gen, offset: isize) -> isize {
        -offset
    }
    negated(0u8, isize::MIN);
}

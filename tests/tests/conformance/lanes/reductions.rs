//! Folding a vector's lanes into one.

use std::cmp::Ordering::{Greater, Less};
use std::hint::black_box;

use gentype::prelude::*;
use gentype_tests::check::{Lanes, Value};
use gentype_tests::format::Format;
use gentype_tests::inputs::{self, Random};
use gentype_tests::memory::Memory;
use gentype_tests::reference::{self, Operator, folds};

use super::subject::{Subject, subject};
use crate::{each_width, per_element};

/// Vectors of edges, of zeros and NaNs, and of numbers whose sum and product depend on the order.
fn reducible(subject: &Subject) -> Vec<Lanes> {
    let (format, mut random) = (subject.format, Random(31));
    let (edges, mut vectors) = (inputs::edges(format), Vec::new());
    for &edge in &edges {
        vectors.push([edge; 16]);
        vectors.push([(); 16].map(|()| edges[random.below(edges.len() as u64) as usize]));
    }
    let Format::Float(_) = format else {
        // An even factor in each lane would leave no bit of the product.
        for odd in [0, 1].repeat(20) {
            vectors.push(subject.vector(&mut random).map(|lane| lane | odd));
        }
        let pairs =
            [[0, format.ones()], [format.ones(), 0], [1, format.top_bit()], [format.top_bit(), 1]];
        return [vectors, one_apart(subject, &pairs)].concat();
    };
    for _ in 0..60 {
        vectors.push([(); 16].map(|()| {
            let exponent = random.offset(2);
            random.float_near(format, exponent) ^ random.below(256)
        }));
    }
    let (minus, nan) = (format.top_bit(), format.infinity() | format.quiet_bit());
    let (one, signalling) = (format.power_of_two(0), format.infinity() + 1);
    let pairs =
        [[0, minus], [minus, 0], [nan, minus], [nan | minus, one], [one, nan], [one, signalling]];
    [vectors, one_apart(subject, &pairs)].concat()
}

/// The first of a pair in each lane but one, which may be the padding.
fn one_apart(subject: &Subject, pairs: &[[u64; 2]]) -> Vec<Lanes> {
    let each_lane = |&[most, one]: &[u64; 2]| {
        (0..subject.lanes.next_power_of_two())
            .map(move |at| std::array::from_fn(|lane| if lane == at { one } else { most }))
    };
    pairs.iter().flat_map(each_lane).collect()
}

fn check_folds(subject: &Subject, joins: &[&dyn Fn(u64, u64) -> u64]) {
    let (format, none) = (subject.format, Memory::new(subject.format, 0, &[]));
    for x in reducible(subject) {
        let folded = joins.iter().map(|join| vec![folds::by_halves(&x[..subject.lanes], join)]);
        subject.expect_by(&[x], [&none; 2], &Ok(folded.collect()), &|a, b| format.is_same(a, b));
    }
}

fn check_operators<const N: usize>(operators: [Operator; N], subject: &Subject) {
    let joins = operators.map(|op| move |a, b| reference::operator(subject.format, op, a, b));
    check_folds(subject, &joins.each_ref().map(|join| join as _));
}

per_element!(sums_and_products, types(u8, i16, u32, i64, floats), |T, _format| {
    each_width!(V of T => check_operators(
        [Operator::Add, Operator::Mul],
        subject!(|_| x: V => [reduce_add(x).store(), reduce_mul(x).store()]),
    ));
});

per_element!(bitwise_reductions, types(i8, u16, i32, u64), |T, _format| {
    each_width!(V of T => check_operators(
        [Operator::BitAnd, Operator::BitOr, Operator::BitXor],
        subject!(|_| x: V => [reduce_and(x).store(), reduce_or(x).store(), reduce_xor(x).store()]),
    ));
});

fn check_extremes(subject: &Subject) {
    let toward = |side| move |a, b| reference::extreme(subject.format, side, a, b);
    check_folds(subject, &[&toward(Less), &toward(Greater)]);
}

per_element!(extremes, types(all), |T, _format| {
    each_width!(V of T => check_extremes(subject!(|_| x: V => [reduce_min(x).store(), reduce_max(x).store()])));
});

#[test]
fn floats_are_added_in_the_documented_order() {
    // Beside 1e10, a float loses 1 and 2.
    assert_eq!(reduce_add(black_box(Float4::new(1e10, 1.0, -1e10, 2.0))), 3.0);
    assert_eq!(reduce_add(black_box(Float4::new(1e10, -1e10, 1.0, 2.0))), 0.0);
    assert_eq!(reduce_add(black_box(Float3::new(1e10, -1e10, 1.0))), 1.0);
    assert_eq!(reduce_add(black_box(Float3::new(1e10, 1.0, -1e10))), 0.0);
}

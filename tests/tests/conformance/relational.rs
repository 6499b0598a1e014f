//! `select`, `bitselect`, `any` and `all`.

use gentype::prelude::*;
use gentype_tests::check::{Value, moved};
use gentype_tests::{check, inputs};

use crate::{each_vector, each_width, per_element};

type Signed<V> = <V as Gentype>::Signed;
type Unsigned<V> = <V as Gentype>::Unsigned;

per_element!(select, types(all), |T, format| {
    let edges = inputs::edges(format);
    let conditions = [0, 1, format.top_bit() - 1, format.top_bit(), format.ones()];
    let values = edges.iter().zip(edges.iter().rev());
    let inputs: Vec<_> = values.flat_map(|(&a, &b)| conditions.map(|c| [a, b, c])).collect();

    let by_truth = moved(&inputs, |[a, b, c]| if c != 0 { b } else { a });
    check!(by_truth, |a: T, b: T, c: Signed<T>| select(a, b, c));
    check!(by_truth, |a: T, b: T, c: Unsigned<T>| select(a, b, c));
    check!(by_truth, |a: T, b: T, c: bool| select(a, b, c));

    let by_top_bit = moved(&inputs, |[a, b, c]| if c >= format.top_bit() { b } else { a });
    each_vector!(V of T => {
        check!(by_top_bit, |a: V, b: V, c: Signed<V>| select(a, b, c));
        check!(by_top_bit, |a: V, b: V, c: Unsigned<V>| select(a, b, c));
    });
});

per_element!(bitselect, types(all), |T, format| {
    let cases = moved(&inputs::pairs(format, 200), |[a, b, c]| {
        (0..64).map(|bit| if c >> bit & 1 == 1 { b & 1 << bit } else { a & 1 << bit }).sum()
    });
    each_width!(V of T => check!(cases, |a: V, b: V, c: V| bitselect(a, b, c)));
});

per_element!(any_and_all, types(signed), |T, format| {
    let (off, on) = (format.top_bit() - 1, format.top_bit());
    // One odd lane in each position, the padding and beyond included.
    each_width!(V of T => for odd in 0..=16 {
        let one_lane = |odd_value, rest| {
            V::load(&std::array::from_fn(|lane| if lane == odd { odd_value } else { rest }))
        };
        let (present, only) = (odd < V::LANES, odd == 0 && V::LANES == 1);
        assert_eq!((any(one_lane(on, off)), all(one_lane(on, off))), (present, only));
        assert_eq!((any(one_lane(off, on)), all(one_lane(off, on))), (!only, !present));
    });
});

#[test]
fn scalar_and_vector_truth_differ() {
    assert_eq!(select(10, 20, 1), 20);
    assert_eq!(select(Int2::splat(10), Int2::splat(20), Int2::new(1, -1)), Int2::new(10, 20));
    assert!(!any(1) && all(-1));
    assert!(any(true) && all(true) && !any(false) && !all(false));
}

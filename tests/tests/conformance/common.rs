//! `min`, `max` and `clamp`.

use std::cmp::Ordering::{Greater, Less};

use gentype::prelude::*;
use gentype_tests::check::computed;
use gentype_tests::reference::extreme;
use gentype_tests::{check, inputs};

use crate::{each_width, per_element};

per_element!(min_max_clamp, types(all), |T, format| {
    let pairs = inputs::pairs(format, 300);
    let least = computed(&pairs, |[a, b, _]| extreme(format, Less, a, b));
    let greatest = computed(&pairs, |[a, b, _]| extreme(format, Greater, a, b));
    let clamped = computed(&inputs::triples(format, 300), |[x, low, high]| {
        extreme(format, Less, extreme(format, Greater, x, low), high)
    });
    each_width!(V of T => {
        check!(least, |a: V, b: V| min(a, b));
        check!(greatest, |a: V, b: V| max(a, b));
        check!(clamped, |x: V, low: V, high: V| clamp(x, low, high));
    });
});

per_element!(constants_fold_to_the_same_results, types(floats), |T, _format| {
    each_width!(V of T => {
        let (one, nan) = (V::ONE, V::splat(T::NAN));
        assert_eq!([max(one, nan), max(nan, one), min(one, nan), min(nan, one)], [one; 4]);
        assert_eq!(clamp(nan, T::literal(0), T::literal(1)), V::ZERO);
        assert_eq!(max(-V::ZERO, V::ZERO).as_unsigned(), V::ZERO.as_unsigned());
        assert_eq!(min(V::ZERO, -V::ZERO).as_unsigned(), V::TOP_BIT);
    });
});

#[test]
fn literals_and_sizes_infer() {
    assert_eq!(clamp(1.5f32, 0.0, 1.0), 1.0);
    assert_eq!(clamp(Float4::splat(-2.0), 0.0, 1.0), Float4::ZERO);
    assert_eq!(max(UChar2::new(1, 200), 100), UChar2::new(100, 200));
    assert_eq!(min([0; 3].len(), 2), 2);
}

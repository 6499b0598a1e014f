//! The geometric functions, within OpenCL's limits.

use std::hint::black_box;

use gentype::prelude::*;
use gentype_tests::check::{Lanes, Value};
use gentype_tests::format::{FLOAT, Format};
use gentype_tests::inputs::{self, Random};
use gentype_tests::reference::quad::{self, Quad};
use gentype_tests::reference::{self, Mode::NearestEven};
use rustc_apfloat::Float;

use crate::{each_width, per_element};

/// Functions of two vectors, each as its result inside and outside `#[dispatch]`.
macro_rules! on_lanes {
    (|$a:ident, $b:ident: $V:ty| $($result:expr),+) => {
        &|[a, b]: &[Lanes; 2]| {
            #[dispatch]
            fn inside($a: $V, $b: $V) -> Vec<Lanes> {
                vec![$($result.store()),+]
            }
            let ($a, $b) = black_box((<$V>::load(a), <$V>::load(b)));
            let results = [$($result.store()),+];
            assert_eq!(inside($a, $b), results, "{a:X?}, {b:X?}");
            results
        }
    };
}

type Functions<'a, const N: usize> = &'a dyn Fn(&[Lanes; 2]) -> [Lanes; N];

/// Pairs of finite vectors with exponents up to `reach`. Some have lanes of one size, and others of
/// any. The slots beyond `lanes` are NaNs.
fn vectors(format: Format, lanes: usize, reach: u32) -> Vec<[Lanes; 2]> {
    let mut random = Random(12);
    let count = if inputs::is_sweeping() { 20_000 } else { 160 / lanes.max(4) };
    let pair = |index: usize| {
        let size = [reach as i32, -(reach as i32), random.offset(reach)][(index / 2 % 5).min(2)];
        let mut lane = || {
            let exponent = if index.is_multiple_of(2) {
                size - random.below(3) as i32
            } else {
                random.offset(reach)
            };
            random.float_near(format, exponent)
        };
        [(); 2].map(|()| std::array::from_fn(|at| if at < lanes { lane() } else { format.ones() }))
    };
    (0..count).map(pair).collect()
}

fn values(format: Format, lanes: usize, raw: &Lanes) -> Vec<Quad> {
    raw[..lanes].iter().map(|&lane| quad::read(format, lane)).collect()
}

/// `run` gives the length, the distance and the direction, and `limits` has the ulps of each.
fn check_lengths(format: Format, lanes: usize, reach: u32, limits: [f64; 3], run: Functions<3>) {
    for pair in vectors(format, lanes, reach) {
        let [a, b] = pair.each_ref().map(|raw| values(format, lanes, raw));
        let ([length, distance, direction], exact) = (run(&pair), quad::length(&a));
        let lane_error = |at: usize| match exact.is_zero() {
            true => quad::ulps(format, direction[at], exact),
            false => quad::ulps(format, direction[at], quad::quotient(a[at], exact)),
        };
        let errors = [
            quad::ulps(format, length[0], exact),
            quad::ulps(format, distance[0], quad::length(&quad::difference(&a, &b))),
            (0..lanes).map(lane_error).max_by(f64::total_cmp).expect("a lane"),
        ];
        let within = errors.iter().zip(limits).all(|(&error, limit)| error <= limit);
        assert!(within, "{errors:?} ulp at {lanes} lanes of {pair:X?}");
    }
}

per_element!(lengths, types(floats), |T, format| {
    each_width!(V of T => {
        let n = V::LANES as f64;
        let limits = match format.bits() {
            16 => [0.25 + n / 2.0, 2.0 * n, 1.0 + n],
            32 => [2.75 + n / 2.0, 2.5 + 2.0 * n, 2.0 + n],
            _ => [5.5 + n, 5.5 + 2.0 * n, 4.5 + n],
        };
        let reach = format.bias() as u32 + format.fraction_bits() - 3;
        let run = on_lanes!(|a, b: V| length(a), distance(a, b), normalize(a));
        check_lengths(format, V::LANES, reach, limits, run);
    });
});

#[test]
fn fast_lengths() {
    each_width!(V of f32 => {
        let run = on_lanes!(|a, b: V| fast_length(a), fast_distance(a, b), fast_normalize(a));
        check_lengths(FLOAT, V::LANES, 50, [8192.0; 3], run);
    });
    for tiny in [Float2::new(0.0, -0.0), Float2::new(1e-20, -1e-30)] {
        assert_eq!(fast_normalize(tiny).as_unsigned(), tiny.as_unsigned());
    }
}

per_element!(special_directions, types(floats), |T, _format| {
    let vector = |lanes: [f32; 4]| convert::<Vector<T, 4>>(black_box(Float4::from(lanes)));
    let same = |given, expected| {
        assert_eq!(
            normalize(vector(given)).as_unsigned(),
            vector(expected).as_unsigned(),
            "{given:?}"
        );
    };
    same([0.0, -0.0, 0.0, -0.0], [0.0, -0.0, 0.0, -0.0]);
    same([3.0, -INFINITY, -5.0, 0.0], [0.0, -1.0, -0.0, 0.0]);
    same([INFINITY, -INFINITY, INFINITY, INFINITY], [0.5, -0.5, 0.5, 0.5]);
    for other in [0.0, 1.0, INFINITY] {
        assert!(all(isnan(normalize(vector([other, NAN, 0.0, 0.0])))));
    }
    assert_eq!(length(vector([1.0, -INFINITY, 0.0, 0.0])), T::INFINITY);
    assert_eq!(length(-Vector::<T, 4>::ZERO).as_unsigned(), 0);
    assert!(isnan(length(vector([1.0, NAN, 0.0, 0.0]))));
});

/// The documented order of the sum, which every processor must follow to the bit.
fn check_dots(format: Format, lanes: usize, run: Functions<1>) {
    let wide = Format::Float(format.bits().max(32));
    let widen = |x| reference::convert_float(format, wide, x, NearestEven);
    for pair @ [a, b] in vectors(format, lanes, format.bias() as u32 / 2 - 3) {
        let product = |at: usize| reference::mul(wide, widen(a[at]), widen(b[at]), NearestEven);
        let mut terms: Vec<_> = (0..lanes).map(product).collect();
        while terms.len() > 1 {
            let upper = terms.split_off(terms.len().div_ceil(2));
            for (term, other) in terms.iter_mut().zip(upper) {
                *term = reference::add(wide, *term, other, NearestEven);
            }
        }
        let expected = reference::convert_float(wide, format, terms[0], NearestEven);
        assert_eq!(run(&pair)[0][0], expected, "{lanes} lanes of {pair:X?}");
    }
}

fn check_crosses(format: Format, lanes: usize, run: Functions<1>) {
    for pair in vectors(format, lanes, format.bias() as u32 / 2 - 3) {
        let ([a, b], [actual]) = (pair.each_ref().map(|raw| values(format, 3, raw)), run(&pair));
        let largest = a.iter().chain(&b).fold(Quad::ZERO, |largest, lane| largest.max(lane.abs()));
        let unit = (largest * largest).value.scalbn(-(format.fraction_bits() as i32));
        for (at, next, last) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let exact = quad::dot(&[a[next], -a[last]], &[b[last], b[next]]);
            assert!(quad::error(format, actual[at], exact, unit) <= 3.0, "lane {at} of {pair:X?}");
        }
        assert_eq!(actual[3], 0);
    }
}

per_element!(products, types(floats), |T, format| {
    each_width!(V of T => check_dots(format, V::LANES, on_lanes!(|a, b: V| dot(a, b))));
    check_crosses(format, 3, on_lanes!(|a, b: Vector<T, 3>| cross(a, b)));
    check_crosses(format, 4, on_lanes!(|a, b: Vector<T, 4>| cross(a, b)));
});

#[test]
fn generic_code_and_structs_reach_them() {
    #[derive(Clone, Copy, Debug, PartialEq, Gentype)]
    struct Point(f32, f32, f32);

    #[derive(Clone, Copy, Gentype)]
    struct Pixel(UChar4);

    fn along<V: GenFloat>(p: V, axis: V) -> V::Elem {
        dot(p, normalize(axis))
    }

    assert_eq!(along(Point(1.0, 2.0, 3.0), Point(0.0, -4.0, 0.0)), -2.0);
    assert_eq!(cross(Point(1.0, 0.0, 0.0), Point(0.0, 1.0, 0.0)), Point(0.0, 0.0, 1.0));
    assert_eq!((dot(2.0f32, 3.0), dot(Pixel(UChar4::splat(2)), Char4::splat(-1))), (6.0, -8));
}

//! The math and common functions that have one right answer, and the tests of floats.

use std::cmp::Ordering::{Equal, Greater, Less};

use gentype::prelude::*;
use gentype_tests::check;
use gentype_tests::check::{Case, computed, moved, truth};
use gentype_tests::format::{Format, Raw};
use gentype_tests::inputs::{self, Random};
use gentype_tests::reference::intrinsics::{class, nearest};
use gentype_tests::reference::{compare, exact_math as exact, extreme, quad};

use crate::per_element;
use crate::widths::some_widths;

/// Any values, many with both a whole part and a fraction, and ties with their neighbours.
fn singles(format: Format) -> Vec<[u64; 3]> {
    let (mut random, digits) = (Random(10), format.fraction_bits() as i32);
    let mixed =
        (-2..digits + 2).cycle().take(150).map(|exponent| random.float_near(format, exponent));
    let ties = [0.5, 1.5, 2.5, 2f64.powi(digits) - 0.5, 2f64.powi(digits) + 1.0];
    let near_ties =
        ties.map(|tie| nearest(format, tie)).into_iter().flat_map(|tie| tie - 1..=tie + 1);
    let signed = near_ties.flat_map(|x| [x, x | format.top_bit()]);
    inputs::singles(format, 100).into_iter().chain(mixed.chain(signed).map(|x| [x, 0, 0])).collect()
}

fn unary(format: Format, reference: fn(Format, u64) -> u64) -> Vec<Case> {
    computed(&singles(format), |[x, ..]| reference(format, x))
}

per_element!(parts, types(floats), |T, format| {
    let [rounded, above_floor, floors, beyond_whole, wholes, exponents] =
        [exact::round, exact::fract, exact::floor, exact::modf, exact::trunc, exact::logb]
            .map(|reference| unary(format, reference));
    let whole_exponents = moved(&singles(format), |[x, ..]| exact::ilogb(format, x) as u64);
    some_widths!(V of T => {
        check!(rounded, |x: V| round(x));
        check!(above_floor, |x: V| fract(x).0);
        check!(floors, |x: V| fract(x).1);
        check!(beyond_whole, |x: V| modf(x).0);
        check!(wholes, |x: V| modf(x).1);
        check!(exponents, |x: V| logb(x));
        check!(whole_exponents, |x: V| ilogb(x));
    });
});

per_element!(order, types(floats), |T, format| {
    let pairs = inputs::pairs(format, 100);
    let [least, greatest] =
        [Less, Greater].map(|side| computed(&pairs, |[x, y, _]| extreme(format, side, x, y)));
    let [smallest, largest] = [Less, Greater]
        .map(|side| computed(&pairs, |[x, y, _]| exact::extreme_magnitude(format, side, x, y)));
    let differences = computed(&pairs, |[x, y, _]| exact::fdim(format, x, y));
    let neighbours = computed(&pairs, |[x, y, _]| exact::nextafter(format, x, y));
    some_widths!(V of T => {
        check!(least, |x: V, y: V| fmin(x, y));
        check!(greatest, |x: V, y: V| fmax(x, y));
        check!(smallest, |x: V, y: V| minmag(x, y));
        check!(largest, |x: V, y: V| maxmag(x, y));
        check!(differences, |x: V, y: V| fdim(x, y));
        check!(neighbours, |x: V, y: V| nextafter(x, y));
    });
});

per_element!(remainders, types(floats), |T, format| {
    let mut pairs = inputs::pairs(format, 300);
    // Ties, and quotients on each side of 128.
    let halves = [1.0, -3.0, 5.0, 253.0, 255.0, -255.5, 256.0, 257.0, -259.0, 1023.0];
    pairs.extend(
        halves
            .iter()
            .flat_map(|&x| [2.0, -2.0].map(|y| [nearest(format, x), nearest(format, y), 0])),
    );
    let truncated = computed(&pairs, |[x, y, _]| exact::remainder(format, x, y, false).0);
    let nearest = computed(&pairs, |[x, y, _]| exact::remainder(format, x, y, true).0);
    let quotients = moved(&pairs, |[x, y, _]| exact::remainder(format, x, y, true).1 as u64);
    some_widths!(V of T => {
        check!(truncated, |x: V, y: V| fmod(x, y));
        check!(nearest, |x: V, y: V| remainder(x, y));
        check!(nearest, |x: V, y: V| remquo(x, y).0);
        check!(quotients, |x: V, y: V| remquo(x, y).1);
    });
});

per_element!(nans, types(floats), |T, format| {
    let codes = inputs::singles(Format::Unsigned(format.bits()), 20);
    let nans = moved(&codes, |[code, ..]| {
        format.infinity() + format.quiet_bit() + code % format.quiet_bit()
    });
    some_widths!(V of T => check!(nans, |code: <V as Gentype>::Unsigned| nan(code)));
});

per_element!(gamma_signs, types(floats), |T, format| {
    let poles = [0.0, -0.0, -1.0, -2.0, -2000.0, -60000.0].map(|x| (x, 0));
    let others = [
        (0.5, 1),
        (1.0, 1),
        (60000.0, 1),
        (f64::INFINITY, 1),
        (-0.001, -1),
        (-1.5, 1),
        (-200.5, -1),
    ];
    let signs = poles.iter().chain(&others);
    let signs: Vec<Case> = signs
        .map(|&(x, sign)| ([nearest(format, x), 0, 0], check::Expected::Bits(sign as u64)))
        .collect();
    some_widths!(V of T => check!(signs, |x: V| lgamma_r(x).1));
});

per_element!(ramps, types(floats), |T, format| {
    let signs = unary(format, exact::sign);
    let (mut triples, mut random) = (inputs::pairs(format, 100), Random(11));
    triples
        .extend((0..200).map(|_| [-1, 0, -2].map(|exponent| random.float_near(format, exponent))));
    let steps = moved(&triples, |[edge, x, _]| {
        if compare(format, x, edge) == Some(Less) { 0 } else { format.power_of_two(0) }
    });
    let blends = computed(&triples, |operands| exact::mix(format, operands));
    let curves = computed(&triples, |operands| exact::smoothstep(format, operands));
    some_widths!(V of T => {
        check!(signs, |x: V| sign(x));
        check!(steps, |edge: V, x: V| step(edge, x));
        check!(blends, |x: V, y: V, a: V| mix(x, y, a));
        check!(curves, |edge0: V, edge1: V, x: V| smoothstep(edge0, edge1, x));
    });
});

per_element!(angles, types(floats), |T, format| {
    let (singles, half_turn) = (singles(format), quad::number(180));
    let within_limit = |convert: fn(T) -> T, divisor| {
        computed(&singles, |[x, ..]| {
            let actual = convert(T::from_raw(x)).to_raw();
            if format.magnitude(x) == 0 || format.magnitude(x) >= format.infinity() {
                return x;
            }
            let error = quad::ulps(format, actual, quad::quotient(quad::read(format, x), divisor));
            assert!(error <= 2.0, "{x:X} is off by {error} ulp");
            actual
        })
    };
    let in_degrees = within_limit(degrees, quad::quotient(quad::pi(), half_turn));
    let in_radians = within_limit(radians, quad::quotient(half_turn, quad::pi()));
    some_widths!(V of T => {
        check!(in_degrees, |x: V| degrees(x));
        check!(in_radians, |x: V| radians(x));
    });
});

per_element!(comparisons, types(floats), |T, format| {
    let pairs = inputs::pairs(format, 30);
    let (less, equal, greater) = (Some(Less), Some(Equal), Some(Greater));
    macro_rules! holds_for {
        ($($test:ident: $($order:expr),+;)*) => {$(
            let cases = moved(&pairs, |[x, y, _]| truth([$($order),+].contains(&compare(format, x, y))));
            some_widths!(V of T => check!(cases, |x: V, y: V| $test(x, y)));
        )*};
    }
    holds_for! {
        isequal: equal;
        isnotequal: less, greater, None;
        isgreater: greater;
        isgreaterequal: greater, equal;
        isless: less;
        islessequal: less, equal;
        islessgreater: less, greater;
        isordered: less, equal, greater;
        isunordered: None;
    }
    let singles = inputs::singles(format, 50);
    let normal = moved(&singles, |[x, ..]| truth(class(format, x) & 0x108 != 0));
    let negative = moved(&singles, |[x, ..]| truth(x >= format.top_bit()));
    some_widths!(V of T => {
        check!(normal, |x: V| isnormal(x));
        check!(negative, |x: V| signbit(x));
    });
});

/// The operands are constants, so a release build checks what the optimiser folds them to.
#[test]
fn known_values() {
    let near_ties = Float4::new(0.5, -0.5, 2.5, f32::from_bits(0x3EFF_FFFF));
    assert_eq!(round(near_ties).as_unsigned(), Float4::new(1.0, -1.0, 3.0, 0.0).as_unsigned());
    assert_eq!([fmax(1.0, NAN), fmax(NAN, 1.0), fmin(1.0, NAN), fmin(NAN, 1.0)], [1.0; 4]);
    assert_eq!(fract(f16::from_bits(0x8400)), (f16::from_bits(0x3BFF), f16::NEG_ONE));
    assert_eq!(fract(Float2::new(-0.0, -INFINITY)).0.as_unsigned(), Float2::TOP_BIT);
    assert_eq!(ilogb(Float2::new(0.0, NAN)), Int2::new(FP_ILOGB0, FP_ILOGBNAN));
}

#[test]
fn a_scalar_stands_for_every_lane() {
    let x = Float2::new(1.0, 3.0);
    assert_eq!((fmin(x, 2.0), fmax(x, 2.0)), (Float2::new(1.0, 2.0), Float2::new(2.0, 3.0)));
    assert_eq!(ldexp(x, 2), Float2::new(4.0, 12.0));
    assert_eq!(mix(x, Float2::splat(5.0), 0.5), Float2::new(3.0, 4.0));
    assert_eq!(step(2.0, x), Float2::new(0.0, 1.0));
    assert_eq!(smoothstep(1.0, 5.0, x), Float2::new(0.0, 0.5));
}

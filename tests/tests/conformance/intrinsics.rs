//! The intrinsics that have one right answer.

use gentype::intrinsics::{self, *};
use gentype::{Gentype, Primitive, With, f16};
use gentype_tests::check;
use gentype_tests::check::{Expected, computed, moved, truth};
use gentype_tests::format::{DOUBLE, Format, Raw};
use gentype_tests::inputs::{self, Random};
use gentype_tests::reference::intrinsics::{self as exact, nearest, value};
use gentype_tests::reference::{self, Mode::NearestEven};

use crate::{each_width, per_element};

const WORD: Format = Format::Unsigned(32);

/// Any values, and many small enough to have both a whole part and a fraction.
fn singles(format: Format) -> Vec<[u64; 3]> {
    let mut random = Random(5);
    let exponents = (-2..format.fraction_bits() as i32 + 2).cycle().take(300);
    let mixed = exponents.map(|exponent| [random.float_near(format, exponent), 0, 0]);
    inputs::singles(format, 300).into_iter().chain(mixed).collect()
}

per_element!(signs, types(floats), |T, format| {
    let pairs = inputs::pairs(format, 100);
    let magnitudes = moved(&pairs, |[x, ..]| format.magnitude(x));
    let signed = moved(&pairs, |[x, sign, _]| format.magnitude(x) | sign & format.top_bit());
    each_width!(V of T => {
        check!(magnitudes, |x: V| abs(x));
        check!(signed, |x: V, sign: V| copysign(x, sign));
    });
});

per_element!(whole_numbers_and_fractions, types(floats), |T, format| {
    let singles = singles(format);
    let [up, down, inward, even] = [f64::ceil, f64::floor, f64::trunc, f64::round_ties_even]
        .map(|whole| computed(&singles, |[x, ..]| nearest(format, whole(value(format, x)))));
    let fractions = computed(&singles, |[x, ..]| exact::fraction(format, x));
    each_width!(V of T => {
        check!(up, |x: V| ceil(x));
        check!(down, |x: V| floor(x));
        check!(inward, |x: V| trunc(x));
        check!(even, |x: V| rint(x));
        check!(fractions, |x: V| fraction(x));
    });
});

per_element!(classes, types(floats), |T, format| {
    let singles = inputs::singles(format, 50);
    let within = |mask: u32| moved(&singles, |[x, ..]| truth(exact::class(format, x) & mask != 0));
    for mask in (0..10).map(|bit| 1 << bit).chain([0, 0x155, 0x2AA, 0xFFFF_FC00, u32::MAX]) {
        each_width!(V of T => check!(within(mask), |x: V| class(x, Class::from_bits_truncate(mask))));
    }
    let quieted =
        moved(&singles, |[x, ..]| if format.is_nan(x) { x | format.quiet_bit() } else { x });
    each_width!(V of T => {
        check!(within(0x003), |x: V| isnan(x));
        check!(within(0x204), |x: V| isinf(x));
        check!(within(0x1F8), |x: V| isfinite(x));
        check!(quieted, |x: V| canonicalize(x));
    });
});

#[test]
fn class_is_a_set_of_ten_bits() {
    let sets =
        [Class::NAN, Class::INFINITE, Class::FINITE, Class::NORMAL, Class::ZERO, !Class::NONE];
    assert_eq!(sets.map(Class::bits), [0x003, 0x204, 0x1F8, 0x108, 0x060, 0x3FF]);
    assert_eq!(Class::from_bits_truncate(0xFFFF_FC10), Class::NEGATIVE_SUBNORMAL);
    assert_eq!(format!("{:?}", Class::NAN & Class::FINITE), "Class(NONE)");
}

per_element!(medians, types(floats), |T, format| {
    let cases = computed(&inputs::triples(format, 300), |three| exact::median(format, three));
    each_width!(V of T => check!(cases, |a: V, b: V, c: V| med3(a, b, c)));
});

per_element!(exponents, types(floats), |T, format| {
    let singles = inputs::singles(format, 500);
    let mantissas = computed(&singles, |[x, ..]| exact::frexp(format, x).0);
    let exponents = moved(&singles, |[x, ..]| exact::frexp(format, x).1 as u64);

    let (bias, digits, mut random) = (format.bias(), format.fraction_bits(), Random(6));
    let scalings = singles.iter().flat_map(|&[x, ..]| {
        let exponent = exact::frexp(format, x).1;
        let to_subnormal = -bias - exponent + random.offset(digits + 2);
        let to_overflow = bias - exponent + random.offset(2);
        let any = random.offset(3 * bias as u32);
        [to_subnormal, to_overflow, any, 1 << 16, i32::MIN, i32::MAX].map(|n| [x, n as u64, 0])
    });
    let scaled = computed(&Vec::from_iter(scalings), |[x, n, _]| exact::ldexp(format, x, n as i32));
    each_width!(V of T => {
        check!(mantissas, |x: V| frexp_mant(x));
        check!(exponents, |x: V| frexp_exp(x));
        check!(scaled, |x: V, n: With<V, i32>| ldexp(x, n));
    });
});

per_element!(quotients_and_roots, types(floats), |T, format| {
    let (pairs, one) = (inputs::pairs(format, 300), format.power_of_two(0));
    let quotients = computed(&pairs, |[a, b, _]| reference::div(format, a, b, NearestEven));
    let reciprocals = computed(&pairs, |[a, ..]| reference::div(format, one, a, NearestEven));
    // A double has enough digits that rounding a root twice does no harm.
    let roots = computed(&pairs, |[a, ..]| nearest(format, value(format, a).sqrt()));
    each_width!(V of T => {
        check!(quotients, |a: V, b: V| div(a, b));
        check!(reciprocals, |a: V| rcp(a));
        check!(roots, |a: V| sqrt(a));
    });
});

per_element!(mad_is_the_built_in, types(floats), |T, format| {
    let cases = computed(&inputs::pairs(format, 300), |operands| {
        let [a, b, c] = operands.map(T::from_raw);
        gentype::prelude::mad(a, b, c).to_raw()
    });
    each_width!(V of T => check!(cases, |a: V, b: V, c: V| intrinsics::mad(a, b, c)));
});

per_element!(high_products, types(integers), |T, format| {
    let cases = moved(&inputs::pairs(format, 300), |[a, b, _]| {
        format.wrap(format.integer(a).wrapping_mul(format.integer(b)) >> format.bits())
    });
    each_width!(V of T => check!(cases, |a: V, b: V| mulhi(a, b)));
});

#[test]
fn words() {
    let triples = inputs::triples(WORD, 500);
    let aligned = moved(&triples, |[high, low, shift]| (high << 32 | low) >> (shift % 32));
    let sums = moved(&triples, |[a, b, c]| a * b + c);
    let first_bits = moved(&triples, |[x, ..]| {
        (0..32).find(|skipped| x >> (31 - skipped) == 1).unwrap_or(u64::MAX)
    });
    each_width!(V of u32 => {
        check!(aligned, |high: V, low: V, shift: V| bitalign(high, low, shift));
        check!(sums, |a: V, b: V, c: V| intrinsics::mad(a, b, c));
        check!(first_bits, |x: V| firstbit(x));
    });
}

#[test]
fn slices_of_two_over_pi() {
    let mut random = Random(8);
    let every_field =
        (1070..2048).flat_map(|field| [0, 3].map(|segment| [field << 52, segment, 0]));
    let every_segment =
        inputs::edges(DOUBLE).into_iter().flat_map(|x| (0..33).map(move |k| [x, k, 0]));
    let seeded = (0..1000).map(|_| [random.bits(), random.bits(), 0]);
    let operands = Vec::from_iter(every_field.chain(every_segment).chain(seeded));
    let cases = moved(&operands, |[x, segment, _]| exact::trig_preop(x, segment as i32));
    each_width!(V of f64 => check!(cases, |x: V, segment: With<V, i32>| trig_preop(x, segment)));
}

#[test]
fn known_slices_of_two_over_pi() {
    let known: [(u64, i32, u64); 16] = [
        (0, 0, 0x3FE4_5F30_6DC9_C882),
        (0, 1, 0x3C94_A7F0_9D5F_47D4),
        (0, 2, 0x394A_6EE0_6DB1_4ACC),
        (0, 20, 0x294A),
        (345.435f64.to_bits(), -32, 0x3FE4_5F30_6DC9_C882),
        (345.435f64.to_bits(), 22, 0),
        (345.435f64.to_bits(), -1, 0),
        (0x436 << 52, 0, 0x3FC1_7CC1_B727_220A),
        (0x647 << 52, 0, 0x1EC8_135A_2FBF_209C),
        (0x647 << 52, 2, 0x1812_7211_7E2E_F7E4),
        (0x7AF << 52, 0, 0x084B_A7A3_1FB3_4F2F),
        (0x7B0 << 52, 0, 0x1037_4F46_3F66_9E5F),
        (0x7B0 << 52, 2, 0x098F_2F8B_D9E8_39CE),
        (0x7B0 << 52, 5, 0),
        (0x7FF << 52, 0, 0x0B43_DD63_F5F2_F8BD),
        (0xFFF << 52, 0, 0x0B43_DD63_F5F2_F8BD),
    ];
    let cases = known.map(|(x, segment, slice)| ([x, segment as u64, 0], Expected::Bits(slice)));
    check!(cases, |x: f64, segment: i32| trig_preop(x, segment));
}

/// The operands are constants, so a release build checks what the optimiser folds them to.
#[test]
fn known_floats() {
    let (float, nan) = (f32::from_bits, f32::NAN);
    let known = [
        (ceil(-0.5f32), -0.0),
        (rint(-0.5f32), -0.0),
        (med3(5.0f32, 9.0, 1.0), 5.0),
        (med3(nan, 0.0, 1.0), 0.0),
        (med3(5.0f32, 0.0, nan), 0.0),
        (med3(-0.0f32, -0.0, 0.0), -0.0),
        (canonicalize(float(0x7F80_0001)), float(0x7FC0_0001)),
        (fraction(-1.25f32), 0.75),
        (fraction(float(0x8000_0001)), float(0x3F7F_FFFF)),
        (fraction(-0.0f32), 0.0),
        (fraction(f32::NEG_INFINITY), 0.0),
        (frexp_mant(float(1)), 0.5),
        (ldexp(1.0f32, -150), 0.0),
        (ldexp(1.5f32, -150), float(1)),
        (ldexp(3.0f32, -150), float(2)),
        (rcp(f32::NEG_INFINITY), -0.0),
        (rsqrt(-0.0f32), f32::NEG_INFINITY),
        (exp2(-0.0f32), 1.0),
        (log2(1.0f32), 0.0),
    ];
    for (row, (actual, expected)) in known.into_iter().enumerate() {
        assert_eq!(actual.to_bits(), f32::to_bits(expected), "row {row}");
    }
    assert_eq!(fraction(-f16::from_bits(1)).to_bits(), 0x3BFF);
    assert_eq!(fraction(-f64::from_bits(1)).to_bits(), 0x3FEF_FFFF_FFFF_FFFF);
    assert_eq!(frexp_exp(float(1)), -148);
    for (x, bit) in [(0x7F80_0001, 0x001), (0xFFC0_0000, 0x002), (0x8000_0001, 0x010)] {
        assert!(
            class(float(x), Class::from_bits_truncate(bit))
                && !class(float(x), !Class::from_bits_truncate(bit))
        );
    }
}

#[test]
fn known_integers() {
    let aligned = [8, 0, 32].map(|shift: u32| bitalign(0x1122_3344u32, 0x5566_7788, shift));
    assert_eq!(aligned, [0x4455_6677, 0x5566_7788, 0x5566_7788]);
    assert_eq!([1u32, 0x8000_0000, 0].map(firstbit), [31, 0, -1]);
    assert_eq!(clamp(5, 9, 1), 1);
    assert_eq!((min(-1, 1), min(u32::MAX, 1)), (-1, 1));
}

#[test]
fn generic_code_and_structs_reach_them() {
    #[derive(Clone, Copy, Debug, PartialEq, Gentype)]
    struct Point {
        x: f32,
        y: f32,
    }

    fn round_trip<V: gentype::GenFloat>(x: V) -> V {
        ldexp(frexp_mant(x), gentype::prelude::frexp(x).1)
    }

    let point = Point { x: 12.0, y: -0.25 };
    assert_eq!(round_trip(point), point);
    assert_eq!(frexp_exp(point).lanes(), [4, -1]);
}

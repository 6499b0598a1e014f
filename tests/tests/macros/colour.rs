//! Colour channels by `#[overload]`, against the `macro_rules!` matrix that it replaces, and a
//! colour struct that takes the built-ins.

use gentype::prelude::*;

/// The reference: plain Rust, for scalars only.
trait Channel {
    fn invert(self) -> Self;
    fn average(self, other: Self) -> Self;
    fn difference(self, other: Self) -> Self;
    fn to_unit(self) -> f32;
    fn from_unit(x: f32) -> Self;
}

macro_rules! channels {
    ($($t:ty: $white:expr, $average:expr, $round:expr;)*) => {$(
        impl Channel for $t {
            fn invert(self) -> Self {
                $white - self
            }
            fn average(self, other: Self) -> Self {
                $average(self, other)
            }
            fn difference(self, other: Self) -> Self {
                self.max(other) - self.min(other)
            }
            fn to_unit(self) -> f32 {
                self as f32 / $white as f32
            }
            fn from_unit(x: f32) -> Self {
                $round(x * $white as f32) as $t
            }
        }
    )*};
}

channels! {
    u8: u8::MAX, |a, b| (a as u32 + b as u32).div_ceil(2) as u8, f32::round_ties_even;
    u16: u16::MAX, |a, b| (a as u32 + b as u32).div_ceil(2) as u16, f32::round_ties_even;
    f32: 1.0, f32::midpoint, f32::from;
    f64: 1.0, f64::midpoint, f32::from;
}

#[overload(types(u8, u16, floats))]
fn invert(x: Gen) -> Gen {
    match Gen {
        integers => Gen::MAX - x,
        floats => 1.0 - x,
    }
}

#[overload(types(u8, u16, floats))]
fn average(a: Gen, b: Gen) -> Gen {
    match Gen {
        integers => rhadd(a, b),
        floats => (a + b) * 0.5,
    }
}

#[overload(types(u8, u16, floats))]
fn difference(a: Gen, b: Gen) -> Gen {
    match Gen {
        integers => abs_diff(a, b),
        floats => fabs(a - b),
    }
}

#[overload(types(u8, u16, floats))]
fn to_unit(x: Gen) -> Gen::With<f32> {
    match Gen {
        integers => convert::<Gen::With<f32>>(x) / Gen::Elem::MAX as f32,
        floats => convert(x),
    }
}

#[overload(types(u8, u16, floats))]
fn from_unit(x: Gen::With<f32>) -> Gen {
    match Gen {
        integers => convert_sat_rte(x * Gen::Elem::MAX as f32),
        floats => convert(x),
    }
}

#[test]
fn overloads_match_the_matrix() {
    for_each_type! {
        types(u8, u16, f32, f64), widths(1, 3, 16);
        for step in 0..300 {
            let unit = Gen::With::<f32>::from_fn(|i| ((step + 37 * i) % 300) as f32 / 256.0 - 0.1);
            let (a, b): (Gen, Gen::Elem) = (from_unit(unit), from_unit(0.3));
            for i in 0..Gen::LANES {
                let x = Gen::Elem::from_unit(unit.lane(i));
                assert_eq!(a.lane(i), x);
                assert_eq!(invert(a).lane(i), x.invert());
                assert_eq!(average(a, b).lane(i), x.average(b));
                assert_eq!(difference(a, b).lane(i), x.difference(b));
                assert_eq!(to_unit(a).lane(i), x.to_unit());
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Rgb<T> {
    r: T,
    g: T,
    b: T,
}

const LUMA: Rgb<f32> = Rgb { r: 0.2126, g: 0.7152, b: 0.0722 };

#[overload(types(floats))]
fn encode_srgb(x: Gen) -> Gen {
    select(1.055 * pow(x, 1.0 / 2.4) - 0.055, 12.92 * x, x.cmp_le(0.0031308))
}

#[overload(types(floats), widths(3))]
fn saturate(colour: Gen, amount: Gen::Elem) -> Gen {
    let grey = Gen::splat(dot(colour, convert::<Gen>(LUMA)));
    clamp(mix(grey, colour, amount), 0.0, 1.0)
}

fn colours() -> impl Iterator<Item = Rgb<u8>> {
    (0..=255u8).map(|r| Rgb { r, g: r.wrapping_mul(37), b: 255 - r })
}

#[test]
fn bytes_survive_a_round_trip() {
    for bytes in colours() {
        let colour: Rgb<f32> = to_unit(bytes).into();
        assert_eq!(colour.g, f32::from(bytes.g) / 255.0);
        assert_eq!(from_unit::<Rgb<u8>>(colour.into()), bytes);
        assert_eq!(convert_sat_rte::<Rgb<u8>>(colour * 255.0), bytes);
        assert_eq!(invert(bytes), Rgb { r: !bytes.r, g: !bytes.g, b: !bytes.b });
    }
}

#[test]
fn colours_are_summed() {
    let total: Rgb<u32> = colours().map(convert::<Rgb<u32>>).sum();
    assert_eq!(total, Rgb::splat(255 * 128));
    assert_eq!([total; 2].iter().sum::<Rgb<u32>>(), total * 2);
}

#[test]
fn grading_matches_plain_rust() {
    for bytes in colours() {
        let linear = pow(convert::<Rgb<f32>>(bytes) / 255.0, 2.2);
        let graded = encode_srgb(saturate(linear, 1.5));
        let half = encode_srgb(saturate(convert::<Rgb<f16>>(linear), f16::literal(1.5)));

        let plain = [bytes.r, bytes.g, bytes.b].map(|x| (f64::from(x) / 255.0).powf(2.2));
        let grey = 0.2126 * plain[0] + 0.7152 * plain[1] + 0.0722 * plain[2];
        assert!((f64::from(dot(linear, LUMA)) - grey).abs() < 1e-6);
        for (i, x) in plain.into_iter().enumerate() {
            let x = (grey + (x - grey) * 1.5).clamp(0.0, 1.0);
            let want = if x <= 0.0031308 { 12.92 * x } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 };
            assert!((f64::from(graded.lane(i)) - want).abs() < 1e-5, "{bytes:?}");
            assert!((f64::from(half.lane(i)) - want).abs() < 1e-2, "{bytes:?}");
        }
    }
}

//! The functions that have one right answer, before it is rounded.

use gentype_tests::format::Format;
use gentype_tests::reference::intrinsics::{nearest, value};
use rug::Float;

use super::number::{exact, rounded};
use crate::arguments::Terrain;

/// Where an exact function is hard; `None` for any other function.
pub fn terrain(name: &str) -> Option<Terrain> {
    Some(match name {
        "ceil" | "floor" | "rint" | "round" | "trunc" | "fract" | "modf" => Terrain::HalfTurns,
        "fabs" | "sqrt" | "logb" | "ilogb" | "frexp" | "nan" => Terrain::Plain,
        "copysign" | "fdim" | "fmax" | "fmin" | "maxmag" | "minmag" | "nextafter" | "fmod"
        | "remainder" | "remquo" | "fma" | "mad" => Terrain::Plane,
        "ldexp" => Terrain::WholeRoot,
        _ => return None,
    })
}

/// The value of each result.
pub fn truths(name: &str, format: Format, operands: [f64; 3]) -> Vec<Float> {
    let [x, y, z] = operands.map(exact);
    vec![match name {
        "ceil" => x.ceil(),
        "floor" => x.floor(),
        "rint" => x.round_even(),
        "round" => x.round(),
        "trunc" => x.trunc(),
        "fabs" => x.abs(),
        "copysign" => x.abs() * 1f64.copysign(operands[1]),
        // Twice the digits and two more make the second rounding harmless.
        "sqrt" => Float::with_val(128, x).sqrt(),
        "logb" => logb(x),
        "ilogb" if x.is_nan() => exact(i32::MAX.into()),
        "ilogb" => logb(x).clamp(&i32::MIN, &i32::MAX),
        "frexp" => {
            let exponent = x.get_exp().unwrap_or(0);
            return vec![x >> exponent, exact(exponent.into())];
        }
        "ldexp" => x << operands[1].clamp(-5000.0, 5000.0) as i32,
        "fract" => return vec![fraction(format, &x), x.floor()],
        "modf" => return vec![x.clone().trunc_fract(y).1, x.trunc()],
        "fdim" => x.positive_diff(&y),
        "fmax" => x.max(&y),
        "fmin" => x.min(&y),
        "maxmag" | "minmag" => match (x.cmp_abs(&y).filter(|order| order.is_ne()), name) {
            (Some(order), _) if order.is_gt() == (name == "maxmag") => x,
            (Some(_), _) => y,
            (None, "maxmag") => x.max(&y),
            (None, _) => x.min(&y),
        },
        "nextafter" => next_after(format, operands[0], operands[1]),
        "fmod" => x % y,
        "remainder" => x.remainder(&y),
        "remquo" => {
            let remainder = x.clone().remainder(&y);
            let low_bits: Float = (x - &remainder) / y % 128;
            return vec![remainder, if low_bits.is_nan() { exact(0.0) } else { low_bits }];
        }
        "fma" | "mad" => x * y + z,
        "nan" => exact(f64::NAN),
        _ => panic!("{name} is not exact"),
    }]
}

/// The other value that `mad` may have.
pub fn unfused(format: Format, [x, y, z]: [f64; 3]) -> Float {
    exact(value(format, rounded(format, &(exact(x) * y)))) + z
}

fn logb(x: Float) -> Float {
    x.get_exp().map_or_else(|| x.abs().log2(), |exponent| exact((exponent - 1).into()))
}

fn fraction(format: Format, x: &Float) -> Float {
    let below_one = exact(value(format, format.power_of_two(0) - 1));
    match x {
        _ if x.is_nan() => x.clone(),
        _ if x.is_normal() => (x - x.clone().floor()).abs().min(&below_one),
        _ => exact(0.0).copysign(x),
    }
}

fn next_after(format: Format, x: f64, toward: f64) -> Float {
    let bits = nearest(format, x);
    exact(match x {
        _ if x.is_nan() || toward.is_nan() => f64::NAN,
        _ if x == toward => toward,
        0.0 => value(format, 1).copysign(toward),
        _ if (toward > x) == (x > 0.0) => value(format, bits + 1),
        _ => value(format, bits - 1),
    })
}

//! Each step keeps within the error that it claims. A wrong claim would hardly ever show in a result.

use super::big::{Big, LOST_BITS};
use super::functions::*;
use super::{Function, rough};

const COUNT: u64 = if cfg!(debug_assertions) { 100 } else { 100_000 };

/// At the edges of a table's cells, where the errors of `sin`, `log10` and `expm1` peak.
const EDGES: [u64; 3] = [0x4009_1524_50EF_7328, 0x3FEF_E823_8D21_6561, 0x3F66_3898_EA9C_B2B3];

/// Arguments of all sizes, with many near one.
fn arguments() -> impl Iterator<Item = f64> {
    let spread = (1..=COUNT).map(|index| {
        let noise = index
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(23)
            .wrapping_mul(0xD1B5_4A32_D192_ED03);
        let scaled = |lowest: u64, count: u64| {
            f64::from_bits(noise & !(0x7FF << 52) | (1023 - lowest + noise % count) << 52)
        };
        match index % 4 {
            0 => scaled(2, 5),
            1 => scaled(12, 22),
            2 => 1.0 + scaled(12, 6),
            _ => scaled(60, 1000),
        }
    });
    spread.chain(EDGES.map(f64::from_bits))
}

/// Whether `error` is at most `limit` in size.
fn is_within(error: Big<5>, limit: Big<5>) -> bool {
    error.is_zero() || error.over(limit).to_double().abs() <= 1.0
}

fn check<F: Function>() {
    let name = core::any::type_name::<F>();
    let big = Big::<5>::from_double;
    for x in arguments().filter(|&x| F::evident(x).is_none()) {
        let (exact, short) = (F::long::<5>(x), F::long::<2>(x).lengthened());
        assert!(
            is_within(short - exact, exact.times_two_to(LOST_BITS - 128)),
            "{name}, long, {x:e}"
        );
        if F::DOUBLES.holds(x) == 1 {
            let estimate = F::precise(x);
            let unscaled = exact.times_two_to(-((estimate.scale as i64 >> 52) as i32));
            let error = big(estimate.value.head) + big(estimate.value.tail) - unscaled;
            // Half is left for the rounding test's own error.
            assert!(is_within(error, big(estimate.error / 2.0)), "{name}, precise, {x:e}");
        }
        // Larger arguments of `tanh` and `expm1` stand in for one another.
        let x = f64::from(x as f32);
        if F::FLOATS.holds(x) == 1 && F::evident(x).is_none() && !(10.0..40.0).contains(&x.abs()) {
            let exact = F::long::<2>(x).lengthened();
            let limit = exact.times_two_to(-(rough::BITS as i32));
            assert!(is_within(big(F::rough(x)) - exact, limit), "{name}, rough, {x:e}");
        }
    }
}

macro_rules! tests {
    ($($name:ident: $($function:ident)*;)*) => {$(
        #[test]
        fn $name() {
            $(check::<$function>();)*
        }
    )*};
}

tests! {
    exponentials_keep_their_bounds: Exp Exp2 Exp10 Expm1 Sinh Cosh Tanh;
    logarithms_and_roots_keep_their_bounds: Log Log2 Log10 Log1p Cbrt;
    circular_functions_keep_their_bounds: Sin Cos Tan Asin Acos Atan;
}

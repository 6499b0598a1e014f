//! The true values of the functions that cannot be exact.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Constant;
use rug::ops::Pow;

const PRECISION: u32 = 128;

/// The true value of each result. A NaN for an integer means that any will do.
pub fn truths(name: &str, operands: [f64; 2]) -> Vec<Float> {
    let number = |x: f64| Float::with_val(PRECISION, x);
    let pi = || Float::with_val(PRECISION, Constant::Pi);
    let [x, y] = operands.map(number);
    vec![match name {
        "exp" => x.exp(),
        "exp2" => x.exp2(),
        "exp10" => x.exp10(),
        "expm1" => x.exp_m1(),
        "log" => x.ln(),
        "log2" => x.log2(),
        "log10" => x.log10(),
        "log1p" => x.ln_1p(),
        "pow" | "pown" => x.pow(y),
        "powr" => (x.ln() * y).exp(),
        "rootn" => x.root_i(operands[1] as i32),
        "cbrt" => x.cbrt(),
        "sqrt" => x.sqrt(),
        // MPFR's own gives +∞ for -0.
        "rsqrt" => x.sqrt().recip(),
        "recip" => x.recip(),
        "divide" => x / y,
        "hypot" => x.hypot(&y),
        "sin" => x.sin(),
        "cos" => x.cos(),
        "sincos" => return <[Float; 2]>::from(x.sin_cos(y)).to_vec(),
        "tan" => x.tan(),
        "sinpi" => x.sin_pi(),
        "cospi" => x.cos_pi(),
        "tanpi" => x.tan_pi(),
        "asin" => x.asin(),
        "acos" => x.acos(),
        "atan" => x.atan(),
        "atan2" => x.atan2(&y),
        "asinpi" => x.asin_pi(),
        "acospi" => x.acos_pi(),
        "atanpi" => x.atan_pi(),
        "atan2pi" => x.atan2(&y) / pi(),
        "sinh" => x.sinh(),
        "cosh" => x.cosh(),
        "tanh" => x.tanh(),
        "asinh" => x.asinh(),
        "acosh" => x.acosh(),
        "atanh" => x.atanh(),
        "erf" => x.erf(),
        "erfc" => x.erfc(),
        "tgamma" => x.gamma(),
        "lgamma" => x.ln_abs_gamma().0,
        "lgamma_r" => {
            let (is_finite, is_pole) = (x.is_finite(), x <= 0 && x.is_integer());
            let (logarithm, side) = x.ln_abs_gamma();
            let sign = match side {
                _ if !is_finite => f64::NAN,
                _ if is_pole => 0.0,
                Ordering::Less => -1.0,
                _ => 1.0,
            };
            return vec![logarithm, number(sign)];
        }
        "degrees" => x * 180 / pi(),
        "radians" => x * pi() / 180,
        _ => panic!("MPFR has no {name}"),
    }]
}

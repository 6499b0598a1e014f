//! What MPFR gives.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Round;

const MODES: [Round; 4] = [Round::Nearest, Round::Zero, Round::Up, Round::Down];

/// The digits, and the exponents of the least normal and the greatest number.
#[derive(Clone, Copy)]
pub struct Format(u32, i32, i32);

pub const HALF: Format = Format(11, -14, 15);
pub const FLOAT: Format = Format(24, -126, 127);
pub const DOUBLE: Format = Format(53, -1022, 1023);

#[derive(Clone, Copy)]
pub struct Truth(fn(&mut Float, Round) -> Ordering);

impl Truth {
    pub fn of(name: &str) -> Self {
        Self(match name {
            "exp" => Float::exp_round,
            "exp2" => Float::exp2_round,
            "exp10" => Float::exp10_round,
            "expm1" => Float::exp_m1_round,
            "log" => Float::ln_round,
            "log2" => Float::log2_round,
            "log10" => Float::log10_round,
            "log1p" => Float::ln_1p_round,
            "sin" => Float::sin_round,
            "cos" => Float::cos_round,
            "tan" => Float::tan_round,
            "asin" => Float::asin_round,
            "acos" => Float::acos_round,
            "atan" => Float::atan_round,
            "sinh" => Float::sinh_round,
            "cosh" => Float::cosh_round,
            "tanh" => Float::tanh_round,
            "cbrt" => Float::cbrt_round,
            _ => panic!("MPFR has no `{name}`"),
        })
    }

    /// The result in each mode. One call, rounded to odd with spare digits, serves all four.
    pub fn at(self, x: f64, format: Format) -> [f64; 4] {
        let mut value = Float::with_val(55, x);
        let side = self.0(&mut value, Round::Zero);
        value.set_prec(56);
        match side {
            Ordering::Less => value.next_up(),
            Ordering::Greater => value.next_down(),
            Ordering::Equal => {}
        }
        MODES.map(|mode| {
            if format.0 == 53 { value.to_f64_round(mode) } else { narrow(&value, format, mode) }
        })
    }

    /// How many like bits follow the 54th.
    pub fn hardness(self, x: f64) -> i32 {
        let mut value = Float::with_val(400, x);
        self.0(&mut value, Round::Nearest);
        let distance = Float::with_val(400, &value - Float::with_val(54, &value));
        value.get_exp().zip(distance.get_exp()).map_or(0, |(value, distance)| value - 54 - distance)
    }
}

/// Rounds to a half or a float, in units of the result's last place.
fn narrow(value: &Float, Format(digits, lowest, highest): Format, mode: Round) -> f64 {
    let Some(exponent) = value.get_exp() else { return value.to_f64() };
    let last_place = (exponent - 1).max(lowest) - (digits as i32 - 1);
    let (units, _) =
        Float::with_val(56, value >> last_place).to_integer_round(mode).expect("it is finite");
    let size = (Float::with_val(56, units) << last_place).to_f64().abs();
    let greatest = 2f64.powi(highest) * (2.0 - 2f64.powi(1 - digits as i32));
    let inward = if value.is_sign_negative() { Round::Up } else { Round::Down };
    let overflow = if mode == Round::Zero || mode == inward { greatest } else { f64::INFINITY };
    (if size > greatest { overflow } else { size }).copysign(value.to_f64())
}

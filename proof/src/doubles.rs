//! Quick references for floats, from the system's double functions. They keep clear of its slow
//! paths: domain errors, overflow and huge angles.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use rug::Float;
use rug::float::Constant;

// SAFETY: this is C's signature, and the function is defined for every double.
unsafe extern "C" {
    safe fn erf(x: f64) -> f64;
}

fn exp(x: f64) -> f64 {
    x.clamp(-200.0, 200.0).exp()
}

fn log(x: f64) -> f64 {
    if x < 0.0 { f64::NAN } else { x.ln() }
}

/// For an `x` that is not negative.
fn asinh(x: f64) -> f64 {
    let root = (x * x + 1.0).sqrt();
    if x < 1.0 { (x + x * x / (root + 1.0)).ln_1p() } else { (x + root).ln() }
}

/// For each exponent field of a float, its last place in turns, as a fraction of 2^128.
static TURNS: LazyLock<[u128; 255]> = LazyLock::new(|| {
    let turn = Float::with_val(512, Constant::Pi) << 1u32;
    std::array::from_fn(|field| {
        let turns = turn.clone().recip() << (field as i32 - 150 + 128);
        turns.to_integer().expect("it is finite").to_u128_wrapping()
    })
});

/// A whole number of quarter turns and some radians, from a float that is not negative.
#[derive(Clone, Copy)]
struct Angle(u32, f64);

impl Angle {
    fn of_radians(x: f64) -> Self {
        if x < 0.75 || !x.is_finite() {
            return Self(0, x);
        }
        let bits = (x as f32).to_bits();
        let turns = TURNS[bits as usize >> 23].wrapping_mul((bits & 0x7F_FFFF | 0x80_0000).into());
        let (rest, unit) = ((turns << 2) as i128, 0.5f64.powi(64));
        let quarters = ((rest >> 64) as i64 as f64 + rest as u64 as f64 * unit) * unit;
        Self((turns.wrapping_add(1 << 125) >> 126) as u32, quarters * FRAC_PI_2)
    }

    fn of_half_turns(x: f64) -> Self {
        if x >= 2f64.powi(24) {
            // It is even, or infinite.
            return Self(0, x * 0.0);
        }
        let whole = (2.0 * x + 0.5) as u32;
        Self(whole, (2.0 * x - f64::from(whole)) * FRAC_PI_2)
    }

    /// The sine so many quarter turns further on. A zero is positive.
    fn sine(self, ahead: u32) -> f64 {
        let quadrant = (self.0 + ahead) % 4;
        let unsigned = if quadrant.is_multiple_of(2) { self.1.sin() } else { self.1.cos() };
        if quadrant < 2 { unsigned } else { 0.0 - unsigned }
    }

    fn tangent(self) -> f64 {
        self.sine(0) / self.sine(1)
    }
}

/// What saves about half of a reference's work.
#[derive(Clone, Copy)]
pub enum Shape {
    Odd,
    Even,
    /// A block whose ends have one value has it throughout.
    Monotone,
}

type Reference = fn(f64) -> f64;

/// The reference of the function with this name. One that is odd or even takes no negative argument.
pub fn reference(name: &str) -> Option<(Reference, Shape)> {
    macro_rules! references {
        ($($function:ident: $shape:ident, $reference:expr;)*) => {
            match name {
                $(stringify!($function) => Some(($reference, Shape::$shape)),)*
                _ => None,
            }
        };
    }
    references! {
        exp: Monotone, exp;
        exp2: Monotone, |x| exp(x * std::f64::consts::LN_2);
        exp10: Monotone, |x| exp(x * std::f64::consts::LN_10);
        expm1: Monotone, |x| if x < 1.0 { x.exp_m1() } else { exp(x) - 1.0 };
        log: Monotone, log;
        log2: Monotone, |x| log(x) * std::f64::consts::LOG2_E;
        log10: Monotone, |x| log(x) * std::f64::consts::LOG10_E;
        log1p: Monotone, |x| if x.abs() < 0.5 { x.ln_1p() } else { log(1.0 + x) };
        cbrt: Odd, f64::cbrt;
        rsqrt: Monotone, |x| x.sqrt().recip();
        sin: Odd, |x| Angle::of_radians(x).sine(0);
        cos: Even, |x| Angle::of_radians(x).sine(1);
        tan: Odd, |x| Angle::of_radians(x).tangent();
        sinpi: Odd, |x| Angle::of_half_turns(x).sine(0);
        cospi: Even, |x| Angle::of_half_turns(x).sine(1);
        tanpi: Odd, |x| Angle::of_half_turns(x).tangent();
        asin: Odd, |x| if x <= 1.0 { x.asin() } else { f64::NAN };
        acos: Monotone, |x| if x.abs() <= 1.0 { x.acos() } else { f64::NAN };
        atan: Odd, f64::atan;
        sinh: Odd, |x| if x < 20.0 { x.sinh() } else { exp(x) / 2.0 };
        cosh: Even, |x| if x < 20.0 { x.cosh() } else { exp(x) / 2.0 };
        tanh: Odd, f64::tanh;
        asinh: Odd, asinh;
        acosh: Monotone, |x| if x >= 1.0 { (x + (x * x - 1.0).sqrt()).ln() } else { f64::NAN };
        atanh: Odd, |x| if x <= 1.0 { (2.0 * x / (1.0 - x)).ln_1p() / 2.0 } else { f64::NAN };
        erf: Odd, |x| erf(x);
    }
}

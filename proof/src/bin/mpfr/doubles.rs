//! Quick references for floats, from the system's double functions. They keep clear of its slow
//! paths: domain errors, overflow and huge angles.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use rug::Float;
use rug::float::Constant;

// SAFETY: this is C's signature, and the function is defined for every double.
unsafe extern "C" {
    pub safe fn erf(x: f64) -> f64;
}

pub fn exp(x: f64) -> f64 {
    x.clamp(-200.0, 200.0).exp()
}

pub fn log(x: f64) -> f64 {
    if x < 0.0 { f64::NAN } else { x.ln() }
}

/// For an `x` that is not negative.
pub fn asinh(x: f64) -> f64 {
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
pub struct Angle(u32, f64);

impl Angle {
    pub fn of_radians(x: f64) -> Self {
        if x < 0.75 || !x.is_finite() {
            return Self(0, x);
        }
        let bits = (x as f32).to_bits();
        let turns = TURNS[bits as usize >> 23].wrapping_mul((bits & 0x7F_FFFF | 0x80_0000).into());
        let (rest, unit) = ((turns << 2) as i128, 0.5f64.powi(64));
        let quarters = ((rest >> 64) as i64 as f64 + rest as u64 as f64 * unit) * unit;
        Self((turns.wrapping_add(1 << 125) >> 126) as u32, quarters * FRAC_PI_2)
    }

    pub fn of_half_turns(x: f64) -> Self {
        if x >= 2f64.powi(24) {
            // It is even, or infinite.
            return Self(0, x * 0.0);
        }
        let whole = (2.0 * x + 0.5) as u32;
        Self(whole, (2.0 * x - f64::from(whole)) * FRAC_PI_2)
    }

    /// The sine so many quarter turns further on. A zero is positive.
    pub fn sine(self, ahead: u32) -> f64 {
        let quadrant = (self.0 + ahead) % 4;
        let unsigned = if quadrant.is_multiple_of(2) { self.1.sin() } else { self.1.cos() };
        if quadrant < 2 { unsigned } else { 0.0 - unsigned }
    }

    pub fn tangent(self) -> f64 {
        self.sine(0) / self.sine(1)
    }
}

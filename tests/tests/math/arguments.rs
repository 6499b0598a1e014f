//! Operands for the math functions: a grid of special values, and seeded ones aimed at what is hard.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, SQRT_2};

use gentype_tests::format::Format;
use gentype_tests::inputs::{self, Random};
use gentype_tests::reference::intrinsics::{nearest, value};
use gentype_tests::reference::precise::hardest_angle;

use self::Terrain::*;
use crate::call::Row;

const INT: Format = Format::Signed(32);

/// Where a function is hard, besides near one and at the ends of the range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terrain {
    /// Nowhere else.
    Plain,
    /// Nowhere else, and negative operands are all alike.
    Positive,
    /// Where the result leaves the range. It has the base-2 logarithm of its base.
    Exponential(f64),
    /// Near multiples of π/4.
    Radians,
    /// Near multiples of a quarter.
    HalfTurns,
    /// Where `e^(-x^2)` vanishes.
    Bell,
    /// Near whole numbers, and where the result leaves the range.
    Gamma,
    /// Two operands of like size, or whose ratio or squares leave the range.
    Plane,
    /// A base near one or a result near the ends of the range.
    Power,
    /// The same, with an integer exponent.
    WholePower,
    /// An integer degree of any size.
    WholeRoot,
}

/// Makes operands of one format for one terrain.
pub struct Arguments {
    terrain: Terrain,
    format: Format,
    landmarks: Vec<f64>,
    random: Random,
}

impl Arguments {
    /// The seed decides all that is not in [`fixed`](Self::fixed).
    pub fn new(terrain: Terrain, format: Format, seed: u64) -> Self {
        Self { terrain, format, landmarks: landmarks(terrain, format), random: Random(seed) }
    }

    /// Every combination of special values, and the neighbours of each landmark.
    pub fn fixed(&self) -> Vec<Row> {
        let format = self.format;
        let last_odd = 2f64.powi(format.fraction_bits() as i32 + 1) - 1.0;
        let numbers = [1.5, 2.0, 2.5, 4.0, last_odd / 2.0, last_odd, last_odd + 1.0];
        let mut specials = inputs::edges(format);
        specials.extend(numbers.iter().flat_map(|&x| [nearest(format, x), nearest(format, -x)]));
        let seconds = match self.terrain {
            Plane | Power => specials.clone(),
            WholePower | WholeRoot => {
                let sizes = [1, 2, 3, 4, 10_000, (1 << 24) + 1, (1 << 31) - 1];
                let signed = sizes.into_iter().flat_map(|n| [n, -n]).chain([0, -1 << 31]);
                signed.map(|n| INT.wrap(n)).collect()
            }
            _ => {
                let centres = self.landmarks.iter().map(|&x| nearest(format, x));
                let near = centres.flat_map(|x| [x.saturating_sub(1), x, x + 1]);
                specials.extend(near.flat_map(|x| [x, x ^ format.top_bit()]));
                vec![0]
            }
        };
        specials.iter().flat_map(|&x| seconds.iter().map(move |&y| [x, y, 0, 0])).collect()
    }

    /// The next seeded operands.
    pub fn seeded(&mut self) -> Row {
        let [x, y] = match self.terrain {
            Plane => self.point(),
            Power => self.power(),
            WholePower => self.whole_power(),
            WholeRoot => [self.anywhere(), self.whole()],
            Positive => [self.mostly_positive(), 0],
            _ if self.random.below(2) == 0 => [self.anywhere(), 0],
            _ => [self.on_terrain(), 0],
        };
        [x, y, 0, 0]
    }

    fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.random.bits() as f64 / u64::MAX as f64)
    }

    /// A whole number of up to so many bits, with each length as likely.
    fn count(&mut self, bits: u32) -> u64 {
        let length = self.random.below(u64::from(bits) + 1);
        self.random.below(1 << length)
    }

    fn either_sign(&mut self, x: u64) -> u64 {
        x ^ self.random.bits() & self.format.top_bit()
    }

    /// A number up to a factor of two from `centre`, and most often far closer, of either sign.
    fn near(&mut self, centre: f64) -> u64 {
        let centre = nearest(self.format, centre.abs());
        let steps = self.count(self.format.fraction_bits());
        let moved = [centre + steps, centre.saturating_sub(steps)][self.random.below(2) as usize];
        self.either_sign(moved.min(self.format.infinity() - 1))
    }

    fn anywhere(&mut self) -> u64 {
        match self.random.below(6) {
            0 => self.random.value(self.format),
            1 => self.random.bits() & self.format.ones(),
            2 => {
                let exponent = self.random.offset(self.format.fraction_bits() + 3);
                self.random.float_near(self.format, exponent)
            }
            3 => {
                let reach = [1.0, 2.0, 8.0][self.random.below(3) as usize];
                nearest(self.format, self.uniform(-reach, reach))
            }
            4 => self.near(1.0),
            _ => {
                let choice = self.random.below(self.landmarks.len() as u64);
                self.near(self.landmarks[choice as usize])
            }
        }
    }

    fn mostly_positive(&mut self) -> u64 {
        let x = self.anywhere();
        if self.random.below(16) == 0 { x } else { self.format.magnitude(x) }
    }

    fn on_terrain(&mut self) -> u64 {
        let (format, digits) = (self.format, self.format.fraction_bits() + 1);
        let depth = -borders(format)[0];
        let spread = self.random.below(2) == 0;
        let x = match self.terrain {
            Exponential(doublings) if spread => self.uniform(0.0, depth + 2.0) / doublings,
            Exponential(doublings) => {
                let halves = self.count(depth.log2() as u32 + 1) as f64;
                return self.near(halves / 2.0 / doublings);
            }
            Radians if spread => self.uniform(-2.0, 26.0).exp2(),
            Radians if self.random.below(2) == 0 => {
                let eighths = self.count(digits) as f64;
                return self.near(eighths * FRAC_PI_4);
            }
            Radians => {
                let top = [format.bias().min(64), format.bias()][self.random.below(2) as usize];
                hardest_angle(digits, self.random.below(top as u64) as i32 + 2 - digits as i32)
            }
            HalfTurns => {
                let quarters = self.count(digits + 3) as f64;
                if !spread {
                    return self.near(quarters / 4.0);
                }
                quarters / 4.0
            }
            Bell => self.uniform(0.0, if spread { (depth * LN_2).sqrt() } else { 6.0 }),
            Gamma if spread => self.uniform(0.0, factorial_beyond(depth) + 10.0),
            Gamma => {
                let whole = self.count(8) as f64;
                return self.near(whole);
            }
            _ => return self.anywhere(),
        };
        self.either_sign(nearest(format, x))
    }

    fn point(&mut self) -> [u64; 2] {
        match self.random.below(4) {
            0 => [self.anywhere(), self.anywhere()],
            1 => {
                let [x, y, _] = inputs::seeded(self.format, &mut self.random);
                [x, y]
            }
            _ => {
                let x = self.anywhere();
                let y = value(self.format, x) * value(self.format, self.anywhere());
                [nearest(self.format, y), x]
            }
        }
    }

    /// The base-2 logarithm of a result: near one, anywhere in range, or about to leave it.
    fn result_size(&mut self) -> f64 {
        let borders = borders(self.format);
        match self.random.below(4) {
            0 => self.uniform(-8.0, 8.0),
            1 => borders[self.random.below(4) as usize] + self.uniform(-1.0, 1.0).powi(5),
            _ => self.uniform(borders[0], borders[3]),
        }
    }

    fn power(&mut self) -> [u64; 2] {
        let x = if self.random.below(3) == 0 { self.anywhere() } else { self.mostly_positive() };
        let base = value(self.format, x);
        let y = self.result_size() / base.abs().log2();
        match self.random.below(8) {
            0 => [x, self.anywhere()],
            choice if choice == 1 || base < 0.0 => [x, nearest(self.format, y.round())],
            _ => [x, nearest(self.format, y)],
        }
    }

    fn whole(&mut self) -> u64 {
        let bits = [4, 31][self.random.below(2) as usize];
        let size = i128::from(self.count(bits)) + 1;
        INT.wrap([size, -size][self.random.below(2) as usize])
    }

    fn whole_power(&mut self) -> [u64; 2] {
        let (x, n, size) = (self.anywhere(), self.whole(), self.result_size());
        match self.random.below(5) {
            0 => [x, n],
            1 | 2 => [x, INT.wrap(((size / value(self.format, x).abs().log2()) as i32).into())],
            _ => {
                let base = (size / INT.integer(n) as f64).exp2();
                [self.either_sign(nearest(self.format, base)), n]
            }
        }
    }
}

/// The base-2 logarithms of where results vanish, are the least, turn normal, and overflow.
fn borders(format: Format) -> [f64; 4] {
    let (bias, digits) = (f64::from(format.bias()), f64::from(format.fraction_bits()));
    [-bias - digits, 1.0 - bias - digits, 1.0 - bias, bias + 1.0]
}

/// About the number whose factorial is `2^size`.
fn factorial_beyond(size: f64) -> f64 {
    let (mut n, mut reached) = (1f64, 0.0);
    while reached + (n + 1.0).log2() < size {
        n += 1.0;
        reached += n.log2();
    }
    n + (size - reached) / (n + 1.0).log2()
}

/// Where algorithms tend to change course, and where others have been seen to fail.
fn landmarks(terrain: Terrain, format: Format) -> Vec<f64> {
    let (borders, digits) = (borders(format), f64::from(format.fraction_bits() + 1));
    let [.., normal, overflow] = borders;
    let sizes = [normal, normal / 2.0, -digits, -digits / 2.0, digits / 2.0, overflow / 2.0];
    let mut landmarks = sizes.map(f64::exp2).to_vec();
    landmarks.extend([0.5, FRAC_1_SQRT_2, SQRT_2, 2.0, 1.0 + 2.0 * (1.0 - digits).exp2()]);
    let largest = value(format, format.infinity() - 1);
    match terrain {
        Exponential(doublings) => {
            let sizes = [overflow + 1.0, digits, digits + 1.0, (digits + 2.0) / 2.0, 0.5];
            landmarks.extend(borders.iter().chain(&sizes).map(|size| size / doublings));
        }
        Radians => {
            // The double that comes nearest to a multiple of π/2.
            let hardest = hardest_angle(53, 797);
            landmarks.extend([FRAC_PI_4, 65536.0, 1e8, 1e22, hardest]);
            landmarks.extend((1..=4).map(|quarters| f64::from(quarters) * FRAC_PI_2));
        }
        HalfTurns => landmarks.extend([0.25, 0.75, 3.5, (digits - 2.0).exp2(), 2f64.powi(31)]),
        Gamma => {
            landmarks.extend([1.461_632_144_968_362, 2.457_024_738_220_8, 3.0, 1.0 / largest]);
            landmarks.extend([factorial_beyond(overflow) + 1.0, largest / largest.ln()]);
        }
        _ => landmarks.extend([SQRT_2 - 1.0, 1.0 - FRAC_1_SQRT_2, 0.75, 10.0, largest / 57.3]),
    }
    landmarks.retain(|x| x.abs() < largest);
    landmarks
}

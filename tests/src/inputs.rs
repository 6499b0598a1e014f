//! Edge grids, and seeded inputs aimed at where rounding is hard.

use crate::format::{DOUBLE, Format};
use crate::reference::{self, Mode};

/// A small seeded generator.
pub struct Random(pub u64);

impl Random {
    /// 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
        let mixed = (self.0 ^ self.0 >> 32).wrapping_mul(0xDABA_0B6E_B093_22E3);
        mixed ^ mixed >> 29
    }

    /// A number in `0..limit`.
    pub fn below(&mut self, limit: u64) -> u64 {
        self.bits() % limit
    }

    /// Bits that are often sparse, or long runs, which is what makes ties and carries.
    fn digits(&mut self) -> u64 {
        match self.below(5) {
            0 => (1 << self.below(64)) | (1 << self.below(64)) | self.below(2),
            1 => (u64::MAX << self.below(64)) ^ (u64::MAX << self.below(64)),
            2 => self.bits() << self.below(64),
            _ => self.bits(),
        }
    }

    /// Any value, with every magnitude about as likely.
    pub fn value(&mut self, format: Format) -> u64 {
        let Format::Float(_) = format else {
            let magnitude = (self.digits() & format.ones()) >> self.below(format.bits().into());
            return [magnitude, magnitude.wrapping_neg()][self.below(2) as usize] & format.ones();
        };
        let exponent = self.below(2 * format.bias() as u64 + 1) as i32 - format.bias();
        self.float_near(format, exponent)
    }

    /// A finite float of either sign with about this exponent, subnormal if that is too low.
    pub fn float_near(&mut self, format: Format, exponent: i32) -> u64 {
        let fraction_bits = format.fraction_bits();
        let fraction = self.digits() & ((1 << fraction_bits) - 1);
        let below_normal = 1 - format.bias() - exponent;
        let magnitude = if below_normal > 0 {
            (fraction | 1 << fraction_bits).unbounded_shr(below_normal as u32)
        } else {
            format.power_of_two(exponent.min(format.bias())) | fraction
        };
        magnitude | self.bits() & format.top_bit()
    }

    /// A number within `reach` of zero.
    pub fn offset(&mut self, reach: u32) -> i32 {
        self.below(2 * u64::from(reach) + 1) as i32 - reach as i32
    }
}

/// The values at the borders of a format.
pub fn edges(format: Format) -> Vec<u64> {
    let top = format.top_bit();
    let Format::Float(_) = format else {
        let bits = u64::from(format.bits());
        let values = [0, 1, 2, 7, bits - 1, bits, bits + 1, top - 1, top, top + 1];
        return values.into_iter().chain([format.ones() - 1, format.ones()]).collect();
    };
    let (one, normal, infinity) =
        (format.power_of_two(0), 1 << format.fraction_bits(), format.infinity());
    let numbers = [0, 1, normal - 1, normal, format.power_of_two(-1), one - 1, one, one + 1];
    let large = [format.power_of_two(1) | format.quiet_bit(), infinity - 1, infinity];
    let nans = [infinity + 1, infinity | format.quiet_bit()];
    numbers.into_iter().chain(large).chain(nans).flat_map(|value| [value, value | top]).collect()
}

/// Whether the long sweeps were asked for, by setting `GENTYPE_SWEEP`.
pub fn is_sweeping() -> bool {
    std::env::var_os("GENTYPE_SWEEP").is_some()
}

/// One operand: the edges and `count` seeded values. In a sweep, every value of up to 16 bits.
pub fn singles(format: Format, count: usize) -> Vec<[u64; 3]> {
    if is_sweeping() && format.bits() <= 16 {
        return (0..=format.ones()).map(|a| [a, 0, 0]).collect();
    }
    sampled_singles(format, count)
}

/// One operand: the edges and `count` seeded values, whether or not this is a sweep.
pub fn sampled_singles(format: Format, count: usize) -> Vec<[u64; 3]> {
    let mut random = Random(1);
    let seeded = (0..count).map(|_| random.value(format));
    edges(format).into_iter().chain(seeded).map(|a| [a, 0, 0]).collect()
}

/// Operands for conversions: [`singles`], and the neighbours of every power of two that bounds an
/// integer type, of ties between whole numbers, and of the borders of narrower floats.
pub fn convertibles(format: Format) -> Vec<[u64; 3]> {
    let mut inputs = singles(format, 200);
    if let Format::Float(_) = format {
        let powers =
            [-150, -149, -126, -25, -24, -14, 7, 8, 15, 16, 23, 24, 31, 32, 52, 63, 64, 128];
        let ties = [0.5, 1.5, 2.5, 127.5, 254.5, 2049.0, 32767.5, 65504.0, 65520.0, 16_777_217.0];
        let borders = powers.map(|power| 2f64.powi(power)).into_iter().chain(ties);
        for border in borders.map(|value| {
            reference::convert_float(DOUBLE, format, value.to_bits(), Mode::TowardZero)
        }) {
            let near = [border.saturating_sub(1), border, border + 1];
            inputs.extend(near.into_iter().flat_map(|a| [[a, 0, 0], [a | format.top_bit(), 0, 0]]));
        }
        let mut random = Random(4);
        for _ in 0..200 {
            let exponent = random.offset(45) + 20;
            inputs.push([random.float_near(format, exponent), 0, 0]);
        }
    }
    inputs
}

/// Two operands: the grid of edges and `count` seeded pairs.
pub fn pairs(format: Format, count: usize) -> Vec<[u64; 3]> {
    let (edges, mut random) = (edges(format), Random(2));
    let grid = edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b, 0]));
    grid.chain((0..count).map(|_| seeded(format, &mut random))).collect()
}

/// Three operands: the grid of edges and `count` seeded triples.
pub fn triples(format: Format, count: usize) -> Vec<[u64; 3]> {
    let (edges, mut random) = (edges(format), Random(3));
    let grid =
        pairs(format, 0).into_iter().flat_map(|[a, b, _]| edges.iter().map(move |&c| [a, b, c]));
    grid.chain((0..count).map(|_| seeded(format, &mut random))).collect()
}

/// Operands whose sum cancels or ties, or whose product or quotient is at the end of the range,
/// and an addend that does the same to their product.
pub fn seeded(format: Format, random: &mut Random) -> [u64; 3] {
    let a = random.value(format);
    let Format::Float(_) = format else { return [a, random.value(format), random.value(format)] };
    let (bias, digits) = (format.bias(), format.fraction_bits());
    let exponent_of = |raw: u64| (format.magnitude(raw) >> digits) as i32 - bias;
    let border = [-bias - digits as i32, -bias, bias][random.below(3) as usize] + random.offset(2);
    let exponent = match random.below(5) {
        0 => exponent_of(a) + random.offset(1),
        1 => exponent_of(a) + random.offset(digits + 2),
        2 => border - exponent_of(a),
        3 => exponent_of(a) - border,
        _ => random.offset(4),
    };
    let b = random.float_near(format, exponent);
    let product = reference::mul(format, a, b, Mode::NearestEven);
    let c = match random.below(4) {
        0 => {
            (product ^ format.top_bit()).wrapping_add_signed(random.offset(2).into())
                & format.ones()
        }
        1 => random.value(format),
        _ => {
            let exponent = exponent_of(product) + random.offset(2 * digits + 3);
            random.float_near(format, exponent)
        }
    };
    [a, b, c]
}

//! Operations that give one result for many elements, in their documented order.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::{Mode, Operator, add, convert_float, fma, mul, operator};
use crate::format::{FLOAT, Format, HALF};

/// Joins the upper half to the lower until one is left. Three are joined from the left.
pub fn by_halves<T: Copy>(values: &[T], join: &dyn Fn(T, T) -> T) -> T {
    match *values {
        [only] => only,
        [x, y, z] => join(join(x, y), z),
        _ => {
            let (lower, upper) = values.split_at(values.len() / 2);
            by_halves(&Vec::from_iter(lower.iter().zip(upper).map(|(&a, &b)| join(a, b))), join)
        }
    }
}

/// `slice::sum` or `slice::dot` of the elements so far.
pub struct RunningSum {
    format: Format,
    mode: Mode,
    /// A total that has had no element takes no part.
    totals: Vec<Option<u64>>,
    count: usize,
}

impl RunningSum {
    /// Of no elements. Integers ignore the mode.
    pub fn new(format: Format, mode: Mode) -> Self {
        let totals = vec![None; if format.bits() == 64 { 32 } else { 64 }];
        Self { format, mode, totals, count: 0 }
    }

    /// Adds an element, or its product with a factor.
    pub fn push(&mut self, a: u64, factor: Option<u64>) {
        let (format, mode, index) =
            (self.total_format(), self.mode, self.count % self.totals.len());
        let widen =
            |raw| if self.format == HALF { convert_float(HALF, FLOAT, raw, mode) } else { raw };
        let (a, factor, total) = (widen(a), factor.map(widen), self.totals[index]);
        self.totals[index] = match (format, factor, total) {
            (_, None, _) => self.join(total, Some(a)),
            (Format::Float(_), Some(b), Some(total)) => Some(fma(format, a, b, total, mode)),
            (Format::Float(_), Some(b), None) => Some(mul(format, a, b, mode)),
            (_, Some(b), _) => self.join(total, Some(operator(format, Operator::Mul, a, b))),
        };
        self.count += 1;
    }

    /// The result.
    pub fn total(&self) -> u64 {
        match by_halves(&self.totals, &|a, b| self.join(a, b)) {
            Some(total) if self.format == HALF => convert_float(FLOAT, HALF, total, self.mode),
            total => total.unwrap_or(0),
        }
    }

    fn total_format(&self) -> Format {
        if self.format == HALF { FLOAT } else { self.format }
    }

    fn join(&self, a: Option<u64>, b: Option<u64>) -> Option<u64> {
        match (self.total_format(), a, b) {
            (format @ Format::Float(_), Some(a), Some(b)) => Some(add(format, a, b, self.mode)),
            (format, Some(a), Some(b)) => Some(operator(format, Operator::Add, a, b)),
            _ => a.or(b),
        }
    }
}

/// A finite float, as a multiple of the smallest subnormal.
pub fn in_units(format: Format, raw: u64) -> BigInt {
    let (magnitude, hidden) = (format.magnitude(raw), 1 << format.fraction_bits());
    assert!(magnitude < format.infinity());
    let units = match magnitude / hidden {
        0 => BigInt::from(magnitude),
        field => BigInt::from(magnitude % hidden + hidden) << (field - 1),
    };
    if raw == magnitude { units } else { -units }
}

/// The index of the first least (for `Less`) or greatest value, skipping NaNs, with -0 below +0.
pub fn index_of_extreme(format: Format, side: Ordering, values: &[u64]) -> Option<usize> {
    let mut best: Option<(usize, i128)> = None;
    for (index, &raw) in values.iter().enumerate() {
        let rank = match format {
            _ if format.is_nan(raw) => continue,
            Format::Float(_) if raw >= format.top_bit() => -1 - i128::from(format.magnitude(raw)),
            _ => format.integer(raw),
        };
        if best.is_none_or(|(_, best)| rank.cmp(&best) == side) {
            best = Some((index, rank));
        }
    }
    best.map(|(index, _)| index)
}

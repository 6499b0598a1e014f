//! What each operation should return, worked out with `rustc_apfloat` and `i128`.

pub mod exact;
pub mod exact_math;
mod float;
pub mod folds;
pub mod integer;
pub mod intrinsics;
pub mod precise;
pub mod quad;

use std::cmp::Ordering;

pub use self::float::*;
use crate::format::Format;

/// The operators that vectors have.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
}

/// A binary operator on one lane.
pub fn operator(format: Format, operator: Operator, a: u64, b: u64) -> u64 {
    if let Format::Float(_) = format {
        let operation = match operator {
            Operator::Add => add,
            Operator::Sub => sub,
            Operator::Mul => mul,
            Operator::Div => div,
            _ => panic!("floats have no {operator:?}"),
        };
        return operation(format, a, b, Mode::NearestEven);
    }
    let count = b % u64::from(format.bits());
    let (a, b) = (format.integer(a), format.integer(b));
    format.wrap(match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a.wrapping_mul(b),
        Operator::Div => a.checked_div(b).unwrap_or(0),
        Operator::Rem => a.checked_rem(b).unwrap_or(a),
        Operator::BitAnd => a & b,
        Operator::BitOr => a | b,
        Operator::BitXor => a ^ b,
        Operator::Shl => a << count,
        Operator::Shr => a >> count,
    })
}

/// How two values compare; `None` with a NaN.
pub fn compare(format: Format, a: u64, b: u64) -> Option<Ordering> {
    match format {
        Format::Float(_) => compare_floats(format, a, b),
        _ => Some(format.integer(a).cmp(&format.integer(b))),
    }
}

/// The lesser (for `Less`) or greater value, skipping a NaN, with -0 below +0.
pub fn extreme(format: Format, side: Ordering, a: u64, b: u64) -> u64 {
    match compare(format, a, b) {
        None if format.is_nan(a) => b,
        None => a,
        // Of two zeros, the negative one has the larger bits.
        Some(order) if order.then(b.cmp(&a)) == side => a,
        Some(_) => b,
    }
}

/// OpenCL's conversion, with the result that we choose where OpenCL leaves it open.
pub fn convert(from: Format, to: Format, a: u64, mode: Mode, saturate: bool) -> u64 {
    let value = match (from, to) {
        (Format::Float(_), Format::Float(_)) => return convert_float(from, to, a, mode),
        (_, Format::Float(_)) => return from_integer(to, from.integer(a), mode),
        (Format::Float(_), _) => to_integer(from, a, mode),
        _ if saturate => from.integer(a),
        _ => return to.wrap(from.integer(a)),
    };
    let lowest = to.integer(to.top_bit()).min(0);
    to.wrap(value.clamp(lowest, lowest + i128::from(to.ones())))
}

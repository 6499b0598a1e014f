//! Halves at compile time: rounding a decimal, and arithmetic on constants.

use std::cmp::Ordering;

use syn::{BinOp, Expr, ExprLit, Lit, UnOp};

use super::unwrapped;

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7C00;

/// The value of an expression made of unsuffixed float literals.
#[derive(Clone, Copy)]
pub struct Constant {
    pub bits: u16,
    /// Whether it has become zero or infinity, though the exact value is neither.
    pub is_out_of_range: bool,
}

impl Constant {
    fn of(magnitude: &str, is_negative: bool) -> Self {
        let bits = nearest(magnitude).unwrap_or(INFINITY);
        let is_out_of_range =
            bits == INFINITY || bits == 0 && !significant_digits(magnitude).is_empty();
        Self { bits: if is_negative { bits | SIGN } else { bits }, is_out_of_range }
    }

    pub fn is_zero(self) -> bool {
        self.bits & !SIGN == 0
    }
}

/// It is rounded after each step, as at run time. `None` is for any other expression.
pub fn evaluate(expr: &Expr) -> Option<Constant> {
    match unwrapped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Float(literal), .. }) if literal.suffix().is_empty() => {
            // A literal from `macro_rules!` may hold its own sign.
            let digits = literal.base10_digits();
            Some(Constant::of(digits.trim_start_matches('-'), digits.starts_with('-')))
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            evaluate(&unary.expr).map(|value| Constant { bits: value.bits ^ SIGN, ..value })
        }
        Expr::Binary(binary) => {
            let operand = |expr| {
                evaluate(expr).filter(|value| !value.is_out_of_range).map(|value| widen(value.bits))
            };
            let (right, left) = (operand(&binary.right)?, operand(&binary.left)?);
            // A double has so many more digits that rounding twice is harmless.
            let result = match binary.op {
                BinOp::Add(_) => left + right,
                BinOp::Sub(_) => left - right,
                BinOp::Mul(_) => left * right,
                BinOp::Div(_) => left / right,
                _ => return None,
            };
            // A division by zero is left for run time.
            result
                .is_finite()
                .then(|| Constant::of(&format!("{:.40e}", result.abs()), result.is_sign_negative()))
        }
        _ => None,
    }
}

/// The value of a finite half.
fn widen(bits: u16) -> f64 {
    let (exponent, fraction) = ((bits >> 10) & 0x1F, u64::from(bits & 0x3FF));
    let steps = if exponent == 0 { fraction } else { (fraction | 0x400) << (exponent - 1) };
    let magnitude = steps as f64 / f64::from(1 << 24);
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}

/// The half nearest to a decimal, rounded once. `None` if that is infinite.
fn nearest(decimal: &str) -> Option<u16> {
    let value: f64 = decimal.parse().ok().filter(|&value| value <= 65520.0)?;
    let exponent = ((value.to_bits() >> 52) as i64 - 1023).max(-14);
    let steps = value * f64::from_bits(((1023 + 10 - exponent) as u64) << 52);
    // Parsing may have rounded onto a tie between two halves, so ask the digits which side it was.
    let side = || significant_digits(decimal).cmp(&significant_digits(&format!("{value:.40e}")));
    let rounded = match (steps.fract() == 0.5).then(side) {
        Some(Ordering::Less) => steps.floor(),
        Some(Ordering::Greater) => steps.ceil(),
        _ => steps.round_ties_even(),
    };
    let bits = (((exponent + 14) as u16) << 10) + rounded as u16;
    (bits < INFINITY).then_some(bits)
}

fn significant_digits(decimal: &str) -> String {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace('.', "").trim_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn decimals_round_once_to_the_nearest_half() {
        let cases = [
            ("0.0", Some(0x0000)),
            ("0.5", Some(0x3800)),
            ("0.1", Some(0x2E66)),
            ("6e-8", Some(0x0001)),
            ("2.98023223876953125e-8", Some(0x0000)),
            ("2.98023223876953125000001e-8", Some(0x0001)),
            ("1.00048828125", Some(0x3C00)),
            ("1.00048828125000000000001", Some(0x3C01)),
            ("1.00146484375", Some(0x3C02)),
            ("1.00146484374999999999999", Some(0x3C01)),
            ("65519.999999999999999999", Some(0x7BFF)),
            ("65520.0", None),
            ("1e400", None),
        ];
        for (decimal, bits) in cases {
            assert_eq!(nearest(decimal), bits, "{decimal}");
        }
    }
}

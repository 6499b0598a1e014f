//! Printing a bound so that it is still one. Rust's formatting rounds to nearest, which may not be.

/// No double has more significant digits than this.
const ALL_DIGITS: usize = 767;

/// The greatest decimal of this many digits (at most 18) that is not above `x`.
pub fn at_most(x: f64, digits: usize) -> String {
    directed(x, digits, x < 0.0)
}

/// The least decimal of this many digits (at most 18) that is not below `x`.
pub fn at_least(x: f64, digits: usize) -> String {
    directed(x, digits, x > 0.0)
}

fn directed(x: f64, digits: usize, away_from_zero: bool) -> String {
    let sign = if x < 0.0 { "-" } else { "" };
    let exact = format!("{:.ALL_DIGITS$e}", x.abs()).replace('.', "");
    let Some((mantissa, exponent)) = exact.split_once('e') else { return format!("{sign}inf") };
    let (kept, dropped) = mantissa.split_at(digits);
    let step = away_from_zero && dropped.bytes().any(|digit| digit != b'0');
    let rounded = (kept.parse::<u64>().expect("digits") + u64::from(step)).to_string();
    let carry = i32::from(rounded.len() > digits);
    let exponent = exponent.parse::<i32>().expect("an exponent") + carry;
    format!("{sign}{}", spell(rounded.trim_end_matches('0'), exponent))
}

/// Writes digits whose first is worth `10^exponent`.
fn spell(digits: &str, exponent: i32) -> String {
    let with_point_after = |whole: usize| match digits.split_at_checked(whole) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
        _ => format!("{digits:0<whole$}"),
    };
    match exponent {
        -4..0 => format!("0.{}{digits}", "0".repeat((-1 - exponent) as usize)),
        0..16 => with_point_after(exponent as usize + 1),
        _ => format!("{}e{exponent}", with_point_after(1)),
    }
}

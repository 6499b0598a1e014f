//! Where the specification allows more than one result, or defines none.

use gentype_tests::format::{Format, HALF};
use gentype_tests::reference::intrinsics::value;

use super::Known;
use crate::report::Difference;

fn is_float(format: Format) -> bool {
    matches!(format, Format::Float(_))
}

fn are_zeros(difference: &Difference) -> bool {
    let format = difference.result_format();
    let is_zero = |bits| format.magnitude(bits) == 0;
    is_float(format) && is_zero(difference.ours[0]) && is_zero(difference.theirs[0])
}

pub const CHOICES: &[Known] = &[
    Known {
        functions: &["native_"],
        reason: "the accuracy is the implementation's to choose",
        applies: |_| true,
    },
    Known {
        functions: &["half_"],
        reason: "subnormal operands and results may be flushed to zero",
        applies: |it| {
            let is_subnormal = |&bits: &u64| f32::from_bits(bits as u32).is_subnormal();
            it.row.iter().any(is_subnormal) || is_subnormal(&it.ours[0])
        },
    },
    Known {
        functions: &["rsqrt"],
        reason: "within OpenCL's 2 ulp, though not our 1",
        applies: |it| it.format() != HALF && it.their_error("rsqrt") <= 2.0,
    },
    Known {
        functions: &["vstorea_half3", "vstorea_half3_"],
        reason: "the implementation may write the fourth element",
        applies: |it| it.lane % 4 == 3,
    },
    Known {
        functions: &["lgamma", "lgamma_r"],
        reason: "the error has no limit",
        applies: |it| {
            let is_number = |bits| value(it.format(), bits).is_normal();
            is_number(it.ours[0]) && is_number(it.theirs[0]) && it.ours[1] == it.theirs[1]
        },
    },
    Known {
        functions: &["fmin", "fmax", "minmag", "maxmag", "min", "max", "clamp"],
        reason: "of two zeros, either may be taken",
        applies: are_zeros,
    },
    Known {
        functions: &["min", "max"],
        reason: "undefined for an infinity or a NaN",
        applies: |it| it.operands().iter().any(|x| !x.is_finite()),
    },
    Known {
        functions: &["clamp"],
        reason: "undefined unless the bounds are in order",
        applies: |it| match it.format() {
            Format::Float(_) => {
                it.operands()[1].partial_cmp(&it.operands()[2]).is_none_or(|order| order.is_gt())
            }
            format => format.integer(it.row[1]) > format.integer(it.row[2]),
        },
    },
    Known {
        functions: &["mul24", "mad24"],
        reason: "the implementation's to define for a factor beyond 24 bits",
        applies: |it| {
            let lowest = if it.format() == Format::Signed(32) { -1 << 23 } else { 0 };
            it.row[..2].iter().any(|&x| (it.format().integer(x) - lowest) >> 24 != 0)
        },
    },
    Known {
        functions: &["convert_"],
        reason: "without _sat, the implementation's to define for a float outside the integer's range",
        applies: |it| {
            let (x, to) = (it.operands()[0], it.result_format());
            let lowest = to.integer(to.top_bit()).min(0) as f64;
            let fits = x >= lowest && x.ceil() < lowest + 2f64.powi(to.bits() as i32);
            is_float(it.format()) && !is_float(to) && !it.case.name.contains("_sat") && !fits
        },
    },
    Known {
        functions: &["ilogb"],
        reason: "zero may give INT_MIN or -INT_MAX, and a NaN INT_MAX or INT_MIN",
        applies: |it| match it.operands()[0] {
            0.0 => it.theirs[0] == 0x8000_0001,
            x => x.is_nan() && it.theirs[0] == 0x8000_0000,
        },
    },
];

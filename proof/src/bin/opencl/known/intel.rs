//! Where Intel's runtime for processors, version 2026.22, departs from the specification.

use gentype_tests::format::{FLOAT, Format, HALF};

use super::{GAMMA_SIGN, Known};
use crate::report::Difference;

fn sum_of_squares(it: &Difference) -> f64 {
    it.vectors().map(|[a, b]| (a - b) * (a - b)).sum()
}

pub const DEPARTURES: &[Known] = &[
    GAMMA_SIGN,
    Known {
        functions: &["remquo"],
        reason: "the quotient has more than its low seven bits",
        applies: |it| it.ours[0] == it.theirs[0] && it.ours[1] as i32 == it.theirs[1] as i32 % 128,
    },
    Known {
        functions: &["pown"],
        reason: "a negative result that underflows is +0",
        applies: |it| it.theirs[0] == 0 && it.is_negated(),
    },
    Known {
        functions: &["pown"],
        reason: "for a float, the power 0 may be 1 ulp above 1",
        applies: |it| it.format() == FLOAT && it.row[1] == 0 && it.theirs[0] == 0x3F80_0001,
    },
    Known {
        functions: &["half_exp2"],
        reason: "the result for zero is not exactly 1",
        applies: |it| it.operands()[0] == 0.0,
    },
    Known {
        functions: &["fract"],
        reason: "for a half, -0, the infinities and NaN are not special",
        applies: |it| it.format() == HALF && !it.operands()[0].is_normal(),
    },
    Known {
        functions: &["step"],
        reason: "a NaN gives 0, not 1",
        applies: |it| it.operands().iter().any(|x| x.is_nan()) && it.theirs[0] == 0,
    },
    Known {
        functions: &["mad_sat"],
        reason: "for int, a negative product or addend may saturate the sum without cause",
        applies: |it| {
            let [a, b, c, _] = it.operands();
            let is_saturated = [i32::MIN, i32::MAX].contains(&(it.theirs[0] as i32));
            it.format() == Format::Signed(32) && (a * b < 0.0 || c < 0.0) && is_saturated
        },
    },
    Known {
        functions: &["mad_sat"],
        reason: "for int, uint and long, a sum that should saturate may wrap",
        applies: |it| match it.format() {
            Format::Unsigned(32) => it.ours[0] == it.format().ones(),
            format @ Format::Signed(32 | 64) => {
                [0, 1].contains(&format.top_bit().wrapping_sub(it.ours[0]))
            }
            _ => false,
        },
    },
    Known {
        functions: &[
            "convert_uint_sat",
            "convert_uint_sat_rtz",
            "convert_uint4_sat",
            "convert_uint4_sat_rtz",
        ],
        reason: "a NaN gives 2^31, not 0",
        applies: |it| it.operands()[0].is_nan() && it.theirs[0] == 1 << 31,
    },
    Known {
        functions: &["shuffle"],
        reason: "from four 64-bit lanes to eight, the halves of a lane come from different lanes",
        applies: |it| it.format().bits() == 64 && it.case.signature.operands[0].width == 4,
    },
    Known {
        functions: &["length", "distance", "normalize"],
        reason: "for a scalar half, the length keeps the operand's sign",
        applies: |it| it.format() == HALF && it.call.len() == 1 && it.is_negated(),
    },
    Known {
        functions: &["length", "distance", "normalize"],
        reason: "for halves, a length below 1 or above 255 may be far off",
        applies: |it| it.format() == HALF && !(1.0..65504.0).contains(&sum_of_squares(it)),
    },
    Known {
        functions: &["normalize"],
        reason: "a float2 of zeros gives NaN",
        applies: |it| it.case.title() == "normalize(float2)" && it.vectors().all(|[x, _]| x == 0.0),
    },
    Known {
        functions: &["normalize"],
        reason: "an infinite lane gives NaN, not ±1",
        applies: |it| it.operands()[0].is_infinite() && it.format().is_nan(it.theirs[0]),
    },
];

const NO_SYMBOL: &str = "its library lacks a symbol";

/// The overloads that it declares but cannot build.
pub const UNBUILDABLE: &[(&str, &str)] = &[
    ("ldexp(half4, int)", NO_SYMBOL),
    ("dot(half, half)", NO_SYMBOL),
    ("shuffle(half4, ushort8)", NO_SYMBOL),
    ("shuffle(half16, ushort2)", NO_SYMBOL),
    ("shuffle2(half2, half2, ushort16)", NO_SYMBOL),
    ("shuffle2(half8, half8, ushort4)", NO_SYMBOL),
    ("work_group_broadcast(half, half)", "its vectoriser crashes"),
];

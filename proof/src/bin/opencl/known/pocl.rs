//! Where PoCL 7.1 departs from the specification.

use gentype_tests::format::{DOUBLE, FLOAT};

use super::{GAMMA_SIGN, Known};

pub const DEPARTURES: &[Known] = &[
    GAMMA_SIGN,
    Known {
        functions: &["sin", "cos", "sincos", "tan"],
        reason: "in a vector of floats, an angle of 2^23 or more spoils the other lanes",
        applies: |it| {
            let is_huge = |x: f64| x.abs() >= 2f64.powi(23) || x.is_nan();
            let has_huge = it.vectors().any(|[x, _]| is_huge(x));
            it.format() == FLOAT && has_huge && !is_huge(it.operands()[0])
        },
    },
    Known {
        functions: &["exp", "sinh", "cosh"],
        reason: "for a double, a result just short of overflow is infinite or NaN",
        applies: |it| it.format() == DOUBLE && (709.7..710.5).contains(&it.operands()[0].abs()),
    },
    Known {
        functions: &["sinpi", "cospi", "tanpi", "atanpi", "fract", "tgamma"],
        reason: "a zero may have the wrong sign",
        applies: |it| {
            it.format().magnitude(it.ours[0]) == 0 && it.is_negated() && it.ours[1] == it.theirs[1]
        },
    },
    Known {
        functions: &["tgamma"],
        reason: "a subnormal result may be far off",
        applies: |it| it.format().magnitude(it.ours[0]) >> it.format().fraction_bits() == 0,
    },
    Known {
        functions: &["log1p"],
        reason: "the negative number nearest to zero gives +0",
        applies: |it| it.row[0] == it.format().top_bit() + 1 && it.theirs[0] == 0,
    },
    Known {
        functions: &["normalize"],
        reason: "a scalar NaN gives 0",
        applies: |it| it.call.len() == 1 && it.operands()[0].is_nan() && it.theirs[0] == 0,
    },
];

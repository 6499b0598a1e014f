//! What each function that cannot be exact must return: its true value, and how far off it may be.

use std::f64::consts::{LOG2_10, LOG2_E};

use gentype_tests::format::Format;
use gentype_tests::reference::intrinsics::value;
use gentype_tests::reference::precise::{self, Precise};

use self::Reference::{One, Two};
use crate::arguments::Terrain::{self, *};
use crate::call::{Row, Signature};

/// The true value of one result.
#[derive(Clone, Copy)]
enum Reference {
    One(fn(f64) -> Precise),
    Two(fn(f64, f64) -> Precise),
}

/// The names, their limits in ulp for half, float and double, and the references of their results.
type Entry = (&'static str, [f64; 3], Terrain, &'static [Reference]);

/// OpenCL's limits, except that `exp2`, `log2` and `rsqrt` are held to 1 ulp and half `tan` to 2.
/// The last three are here for their `half_` and `native_` forms.
///
/// OpenCL does not bound `lgamma`, so its figures only test that it is sane. Near its negative zeros,
/// terms of 32 and more cancel in a double, and the limit is four of their last places.
const TABLE: &[Entry] = &[
    ("exp", [2.0, 3.0, 3.0], Exponential(LOG2_E), &[One(precise::exp)]),
    ("exp2", [1.0, 1.0, 1.0], Exponential(1.0), &[One(precise::exp2)]),
    ("exp10", [2.0, 3.0, 3.0], Exponential(LOG2_10), &[One(precise::exp10)]),
    ("expm1", [2.0, 3.0, 3.0], Exponential(LOG2_E), &[One(precise::expm1)]),
    ("log", [2.0, 3.0, 3.0], Positive, &[One(precise::log)]),
    ("log2", [1.0, 1.0, 1.0], Positive, &[One(precise::log2)]),
    ("log10", [2.0, 3.0, 3.0], Positive, &[One(precise::log10)]),
    ("log1p", [2.0, 2.0, 2.0], Plain, &[One(precise::log1p)]),
    ("pow", [4.0, 16.0, 16.0], Power, &[Two(precise::pow)]),
    ("pown", [4.0, 16.0, 16.0], WholePower, &[Two(precise::pow)]),
    ("powr", [4.0, 16.0, 16.0], Power, &[Two(precise::powr)]),
    ("rootn", [4.0, 16.0, 16.0], WholeRoot, &[Two(precise::rootn)]),
    ("cbrt", [2.0, 2.0, 2.0], Plain, &[One(precise::cbrt)]),
    ("rsqrt", [1.0, 1.0, 1.0], Positive, &[One(precise::rsqrt)]),
    ("hypot", [2.0, 4.0, 4.0], Plane, &[Two(precise::hypot)]),
    ("sin", [2.0, 4.0, 4.0], Radians, &[One(precise::sin)]),
    ("cos", [2.0, 4.0, 4.0], Radians, &[One(precise::cos)]),
    ("sincos", [2.0, 4.0, 4.0], Radians, &[One(precise::sin), One(precise::cos)]),
    ("tan", [2.0, 5.0, 5.0], Radians, &[One(precise::tan)]),
    ("sinpi", [2.0, 4.0, 4.0], HalfTurns, &[One(precise::sinpi)]),
    ("cospi", [2.0, 4.0, 4.0], HalfTurns, &[One(precise::cospi)]),
    ("tanpi", [2.0, 6.0, 6.0], HalfTurns, &[One(precise::tanpi)]),
    ("asin", [2.0, 4.0, 4.0], Plain, &[One(precise::asin)]),
    ("acos", [2.0, 4.0, 4.0], Plain, &[One(precise::acos)]),
    ("atan", [2.0, 5.0, 5.0], Plain, &[One(precise::atan)]),
    ("atan2", [2.0, 6.0, 6.0], Plane, &[Two(precise::atan2)]),
    ("asinpi", [2.0, 5.0, 5.0], Plain, &[One(precise::asinpi)]),
    ("acospi", [2.0, 5.0, 5.0], Plain, &[One(precise::acospi)]),
    ("atanpi", [2.0, 5.0, 5.0], Plain, &[One(precise::atanpi)]),
    ("atan2pi", [2.0, 6.0, 6.0], Plane, &[Two(precise::atan2pi)]),
    ("sinh", [2.0, 4.0, 4.0], Exponential(LOG2_E), &[One(precise::sinh)]),
    ("cosh", [2.0, 4.0, 4.0], Exponential(LOG2_E), &[One(precise::cosh)]),
    ("tanh", [2.0, 5.0, 5.0], Exponential(LOG2_E), &[One(precise::tanh)]),
    ("asinh", [2.0, 4.0, 4.0], Plain, &[One(precise::asinh)]),
    ("acosh", [2.0, 4.0, 4.0], Positive, &[One(precise::acosh)]),
    ("atanh", [2.0, 5.0, 5.0], Plain, &[One(precise::atanh)]),
    ("erf", [4.0, 16.0, 16.0], Bell, &[One(precise::erf)]),
    ("erfc", [4.0, 16.0, 16.0], Bell, &[One(precise::erfc)]),
    ("tgamma", [4.0, 16.0, 16.0], Gamma, &[One(precise::tgamma)]),
    ("lgamma", [4.0, 16.0, 128.0], Gamma, &[One(precise::lgamma)]),
    ("lgamma_r", [4.0, 16.0, 128.0], Gamma, &[One(precise::lgamma), One(precise::gamma_sign)]),
    ("degrees", [2.0, 2.0, 2.0], Plain, &[One(precise::degrees)]),
    ("radians", [2.0, 2.0, 2.0], Plain, &[One(precise::radians)]),
    ("sqrt", [0.5, 0.5, 0.5], Positive, &[One(precise::sqrt)]),
    ("recip", [0.5, 0.5, 0.5], Plain, &[One(precise::recip)]),
    ("divide", [0.5, 0.5, 0.5], Plane, &[Two(precise::divide)]),
];

/// How much a function's name promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The limit of the table, and the same bits everywhere.
    Full,
    /// A `half_` form: 8192 ulp, with angles up to 2^16.
    Half,
    /// A `native_` form. OpenCL promises nothing, so it need only be sane on moderate operands.
    Native,
}

/// What one function must return.
#[derive(Clone, Copy)]
pub struct Contract {
    /// The name without `half_` or `native_`.
    pub stem: &'static str,
    /// What the prefix promises.
    pub grade: Grade,
    /// Where it is hard.
    pub terrain: Terrain,
    limits: [f64; 3],
    references: &'static [Reference],
}

impl Contract {
    /// The contract of the function with this name.
    pub fn of(name: &str) -> Self {
        let (grade, stem) = match name.split_once('_') {
            Some(("half", stem)) => (Grade::Half, stem),
            Some(("native", stem)) => (Grade::Native, stem),
            _ => (Grade::Full, name),
        };
        let entry = TABLE.iter().find(|entry| entry.0 == stem);
        let &(stem, limits, terrain, references) = entry.expect("the function is in the table");
        Self { stem, grade, terrain, limits, references }
    }

    /// The largest error allowed, in ulp.
    pub fn limit(&self, format: Format) -> f64 {
        match self.grade {
            Grade::Full => self.limits[format.bits() as usize / 32],
            Grade::Half | Grade::Native => 8192.0,
        }
    }

    /// Whether anything is promised for these operands.
    pub fn covers(&self, [x, y]: [f64; 2]) -> bool {
        let is_moderate = |x: f64| (1.0 / 16.0..=16.0).contains(&x.abs());
        match self.grade {
            Grade::Full => true,
            Grade::Half => self.terrain != Radians || x.abs() <= 65536.0 || !x.is_finite(),
            Grade::Native => {
                let in_domain = x > 0.0 || !matches!(self.terrain, Positive | Power);
                in_domain && is_moderate(x) && (is_moderate(y) || !self.is_binary())
            }
        }
    }

    fn is_binary(&self) -> bool {
        matches!(self.references[0], Two(_))
    }

    /// Results below 2 to this power have an absolute limit.
    fn floor(&self) -> Option<i32> {
        (self.grade == Grade::Native || self.stem.starts_with("lgamma")).then_some(0)
    }

    /// Whether C or OpenCL fixes the result, though it need not be a zero, an infinity or a NaN.
    fn fixes(&self, [x, y]: [f64; 2]) -> bool {
        let is_extreme = |x: f64| x == 0.0 || x.is_infinite();
        match self.stem {
            "acos" | "acospi" | "erfc" if x == 0.0 => false,
            "pow" | "powr" if x == 1.0 => true,
            _ => is_extreme(x) || self.is_binary() && is_extreme(y),
        }
    }

    /// The true value of each result.
    pub fn truths(&self, [x, y]: [f64; 2]) -> Vec<Precise> {
        let truth = |reference: &Reference| match reference {
            One(function) => function(x),
            Two(function) => function(x, y),
        };
        self.references.iter().map(truth).collect()
    }

    /// The largest error among the results of a call, in ulp. It is infinite if one that has no
    /// tolerance is wrong.
    pub fn error(&self, signature: Signature, row: Row, truths: &[Precise], results: Row) -> f64 {
        let operands = operand_values(signature, row);
        let errors =
            signature.results.iter().zip(truths).zip(results).map(|((ty, truth), bits)| {
                let Format::Float(_) = ty.format else {
                    let whole = truth.approximate();
                    let is_right = whole.is_nan() || whole == ty.format.integer(bits) as f64;
                    return if is_right { 0.0 } else { f64::INFINITY };
                };
                let error = truth.error_with_floor(ty.format, bits, self.floor());
                if error.is_nan() || error > 0.5 && self.fixes(operands) {
                    f64::INFINITY
                } else {
                    error
                }
            });
        errors.fold(0.0, f64::max)
    }
}

/// The values of a call's first operands. One that it lacks is zero.
pub fn operand_values<const N: usize>(signature: Signature, row: Row) -> [f64; N] {
    std::array::from_fn(|at| match signature.operands.get(at).map(|ty| ty.format) {
        Some(format @ Format::Float(_)) => value(format, row[at]),
        Some(format) => format.integer(row[at]) as f64,
        None => 0.0,
    })
}

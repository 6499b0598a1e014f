//! Polynomials. Their coefficients come from `tools/coefficients.py`.

/// `polynomial!(x, c0, c1, c2)` is `c0 + x * (c1 + x * c2)`, with one rounding for each step.
macro_rules! polynomial {
    ($x:expr, $last:expr $(,)?) => {
        $last
    };
    ($x:expr, $first:expr, $($rest:expr),+ $(,)?) => {
        $crate::builtins::math::fma($x, polynomial!($x, $($rest),+), $first)
    };
}
pub(crate) use polynomial;

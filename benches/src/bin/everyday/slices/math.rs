//! The math functions of `gentype::slice`.

use gentype::slice;
use gentype_benches::report::{Limit, Report};

use crate::jobs::math::{self, ANGLES};
use crate::peers::libraries::{Function, function};

pub fn run(report: &mut Report) {
    macro_rules! rows {
        ($($function:ident $operands:tt on $range:expr;)*) => {$(
            rows!(float: f32, $function $operands, $range);
            rows!(double: f64, $function $operands, $range);
        )*};
        ($element:ident: $T:ty, $function:ident($x:ident $(, $y:ident)?), $range:expr) => {{
            let ours: Function<$T> = |$x, _y, out| {
                $(let $y = _y;)?
                slice::$function($x, $($y,)? out);
            };
            let sleef = function!(sleef, $function, $element: $T, 1);
            let glibc = function!(glibc, $function, $element: $T, 1);
            let name = concat!("slice::", stringify!($function), " on ", stringify!($element), "s");
            math::function(report, name, $range, Limit::Speed(1.0), [ours, sleef, glibc]);
        }};
    }
    report.section("Math on slices");
    rows! {
        sin(x) on ANGLES;
        cos(x) on ANGLES;
        exp(x) on [-50.0, 50.0];
        log(x) on [0.01, 1000.0];
        pow(x, y) on [0.01, 100.0];
        tanh(x) on [-5.0, 5.0];
    }
}

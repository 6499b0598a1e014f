//! The operators, by the rules for vectors.

use gentype::prelude::*;

use crate::lanes::{bits, value};
use crate::recorder::{Recorder, feed};
use crate::widths::{Float, Integer, Widths, each};

// In `#[overload]`, a scalar's operators follow those rules too.
macro_rules! named {
    ($set:ident: $($name:ident $operator:tt),*) => {$(
        #[overload(types($set), any_width)]
        pub fn $name(x: Gen, y: Gen) -> Gen {
            x $operator y
        }
    )*};
}

named!(all: plus +, minus -, times *, over /);
named!(integers: modulo %, shifted_left <<, shifted_right >>);

#[overload(types(all), any_width)]
pub fn negated(x: Gen) -> Gen {
    -x
}

pub trait Arithmetic: Plus + Minus + Times + Over + Negated {}

impl<V: Plus + Minus + Times + Over + Negated> Arithmetic for V {}

pub trait IntegerOperators: Arithmetic + Modulo + ShiftedLeft + ShiftedRight {}

impl<V: Arithmetic + Modulo + ShiftedLeft + ShiftedRight> IntegerOperators for V {}

pub fn operators<W: Widths>(recorder: Recorder) {
    fn of_integers<V: Integer>(recorder: Recorder) {
        feed!(recorder, value, (x: V, y: V): plus minus times over modulo shifted_left shifted_right);
        feed!(recorder, value, (x: V, y: V, z: V): bitwise = (x & y | !z) ^ y);
    }
    fn of_floats<V: Float>(recorder: Recorder) {
        feed!(recorder, value, (x: V, y: V): plus minus times over);
        feed!(recorder, bits, (x: V): negated);
    }
    each!(of_integers(recorder), W: integers);
    each!(of_floats(recorder), W: floats);
}

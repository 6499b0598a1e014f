//! Tests, and choosing by them.

use gentype::prelude::*;

use crate::lanes::{bits, mask};
use crate::recorder::{Recorder, feed};
use crate::widths::{Float, Widths, each};

pub fn relational<W: Widths>(recorder: Recorder) {
    fn choices<V: GenNumber + Primitive>(recorder: Recorder) {
        // A scalar's condition and a lane's agree only for a mask.
        feed!(recorder, bits, (a: V, b: V, c: V): select = select(a, b, c.cmp_lt(a)));
        feed!(recorder, bits, (a: V, b: V, c: V): bitselect);
    }
    fn of_floats<V: Float>(recorder: Recorder) {
        choices::<V>(recorder);
        feed!(recorder, mask::<V>, (x: V): isfinite isinf isnan isnormal signbit);
        feed!(recorder, mask::<V>, (x: V, y: V):
            isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater
            isordered isunordered);
    }
    each!(choices(recorder), W: integers);
    each!(of_floats(recorder), W: floats);
}

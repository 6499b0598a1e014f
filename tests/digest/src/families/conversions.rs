//! Each pair of element types, in each mode that makes a difference. The named conversions are
//! these under other names.

use gentype::builtins::convert::SameWidth;
use gentype::prelude::*;
use gentype::rounding::{Rte, Rtn, Rtp, Rtz};
use gentype::{IntegerScalar, With};

use crate::lanes::value;
use crate::recorder::{Recorder, feed};
use crate::widths::{Widths, each};

pub fn conversions<W: Widths>(recorder: Recorder) {
    each!(from_integers(recorder), W: integers);
    each!(from_floats(recorder), W: floats);
}

fn from_integers<S: Primitive>(recorder: Recorder) {
    for_each_type!(types(integers), widths(scalar); exact::<S, With<S, Gen>>(recorder););
    for_each_type!(types(floats), widths(scalar); rounded::<S, With<S, Gen>>(recorder););
}

fn from_floats<S: Primitive>(recorder: Recorder) {
    for_each_type!(types(all), widths(scalar); rounded::<S, With<S, Gen>>(recorder););
}

fn exact<S: Primitive + SameWidth<T>, T: Primitive<Elem: IntegerScalar>>(recorder: Recorder) {
    feed!(recorder, value::<T>, (x: S): convert convert_sat);
}

fn rounded<S: Primitive + SameWidth<T>, T: Primitive>(recorder: Recorder) {
    feed!(recorder, value::<T>, (x: S): convert_rte = convert_rounded(x, Rte));
    feed!(recorder, value::<T>, (x: S): convert_rtz = convert_rounded(x, Rtz));
    feed!(recorder, value::<T>, (x: S): convert_rtp = convert_rounded(x, Rtp));
    feed!(recorder, value::<T>, (x: S): convert_rtn = convert_rounded(x, Rtn));
}

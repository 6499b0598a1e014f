//! The integer functions.

use gentype::builtins::integer::{Mad24, Mul24, Upsample};
use gentype::prelude::*;

use crate::lanes::value;
use crate::recorder::{Recorder, feed};
use crate::widths::{Integer, Widths, each};

pub fn integer<W: Widths>(recorder: Recorder) {
    each!(of_any_size(recorder), W: integers);
    each!(widening(recorder), W: Char UChar Short UShort Int UInt);
    each!(of_24_bits(recorder), W: Int UInt);
    feed!(recorder, value, (a: u32, b: u32):
        dot_4x8packed_uu_uint dot_4x8packed_ss_int dot_4x8packed_us_int dot_4x8packed_su_int);
    feed!(recorder, value, (a: u32, b: u32, c: u32): dot_acc_sat_4x8packed_uu_uint);
    feed!(recorder, value, (a: u32, b: u32, c: i32):
        dot_acc_sat_4x8packed_ss_int dot_acc_sat_4x8packed_us_int dot_acc_sat_4x8packed_su_int);
    feed!(recorder, value, (a: u32, b: u32): dot = dot(as_char4(a), as_uchar4(b)));
    feed!(recorder, value, (a: u32, b: u32, c: i32):
        dot_acc_sat = dot_acc_sat(as_char4(a), as_char4(b), c));
}

fn of_any_size<V: Integer>(recorder: Recorder) {
    feed!(recorder, value, (x: V): abs clz ctz popcount bit_reverse);
    feed!(recorder, value, (x: V, y: V): abs_diff add_sat sub_sat hadd rhadd mul_hi rotate min max);
    feed!(recorder, value, (x: V, y: V, z: V): mad_hi mad_sat clamp);
    feed!(recorder, value, (x: V, y: V): bitfield_insert = bitfield_insert(x, y, 3, V::LANE_BITS / 2));
    feed!(recorder, value, (x: V): bitfield_extract_signed = bitfield_extract_signed(x, 2, 5));
    feed!(recorder, value, (x: V): bitfield_extract_unsigned = bitfield_extract_unsigned(x, 5, 30));
}

fn widening<V: Integer + Upsample>(recorder: Recorder) {
    feed!(recorder, value, (high: V, low: V::Unsigned): upsample);
}

fn of_24_bits<V: Integer + Mul24 + Mad24>(recorder: Recorder) {
    feed!(recorder, value, (a: V, b: V): mul24);
    feed!(recorder, value, (a: V, b: V, c: V): mad24);
}

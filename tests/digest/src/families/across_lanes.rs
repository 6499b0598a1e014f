//! The functions that join or move lanes, and those that give one result for a slice.

use gentype::prelude::*;
use gentype::slice;

use crate::inputs::{scramble, seeded_float};
use crate::lanes::{Format, bits, load, value};
use crate::recorder::{Part, Recorder, absorb, feed};

pub fn across_lanes(recorder: Recorder) {
    reductions(recorder);
    moves(recorder);
    folds(recorder);
}

fn reductions(recorder: Recorder) {
    feed!(recorder, value, (x: Half8): reduce_add reduce_min);
    feed!(recorder, value, (x: Float16): reduce_add reduce_mul reduce_max);
    feed!(recorder, value, (x: Double3): reduce_add reduce_min);
    feed!(recorder, value, (x: Char16): reduce_add reduce_max reduce_xor);
    feed!(recorder, value, (x: ULong4): reduce_mul reduce_min reduce_and reduce_or);
}

fn moves(recorder: Recorder) {
    macro_rules! compress {
        ($($V:ty: $Mask:ty),*) => {$(
            feed!(recorder, bits, (mask: $Mask): mask_bits);
            feed!(recorder, bits, (mask: $Mask, x: $V): compress = compress(x, mask).0);
        )*};
    }
    compress!(UChar16: Char16, Float8: Int8, Double3: Long3);
    feed!(recorder, bits, (x: Float16, at: UInt16): gather = gather(x.lanes(), at & 15));
    feed!(recorder, bits, (at: Char4, x: Double4, y: Double4): masked_scatter = {
        let mut table = y;
        masked_scatter(x, table.lanes_mut(), at & 3, at);
        table
    });
    feed!(recorder, bits, (mask: Short8, x: Half8, y: Half8): masked_load = {
        masked_load(x.lanes(), mask, y)
    });
    feed!(recorder, bits, (r: UChar16, g: UChar16, b: UChar16): interleaved = {
        let mut memory = [0; 49];
        store_interleaved([r, g, b], &mut memory);
        let [r, g, b]: [UChar16; 3] = load_interleaved(&memory[1..]);
        r + g * 3 + b * 5
    });
}

/// Each running total gets two elements, and some get a third.
const LENGTH: usize = 139;

/// Calls `run` on short and long slices from each run of seeded floats. Integers get any bits.
#[inline(never)]
fn record<T: Primitive>(recorder: Recorder, function: &'static str, run: fn(&[T], &[T]) -> u64) {
    let (format, mut digest) = (Format::of::<T>(), 0);
    for kind in 0..6 {
        let mut elements = [T::ZERO; LENGTH + 1];
        for (index, element) in elements.iter_mut().enumerate() {
            let noise = scramble((kind * LENGTH + index + 1) as u64);
            *element =
                load(&[if format.is_float { seeded_float(format, kind, noise) } else { noise }]);
        }
        for length in [0, 5, LENGTH] {
            digest = absorb(digest, run(&elements[..length], &elements[1..=length]));
        }
    }
    recorder(Part { function, lane_bits: format.bits, digest });
}

/// Each function once, with each mode and float among them.
fn folds(recorder: Recorder) {
    macro_rules! of {
        ($($function:ident($($operand:ident),*): $T:ty;)*) => {$(
            record::<$T>(recorder, stringify!($function), |a, b| {
                let [$($operand,)* ..] = [a, b];
                value(slice::$function($($operand),*)).lanes[0][0]
            });
        )*};
    }
    of! {
        sum(a): f32;
        sum(a): f16;
        sum_rtp(a): f64;
        sum_rtz(a): f16;
        dot(a, b): f64;
        dot(a, b): i16;
        dot_rtn(a, b): f32;
        min(a): f16;
        max(a): f64;
    }
    record::<f32>(recorder, "argmin", |a, _| slice::argmin(a).map_or(u64::MAX, |at| at as u64));
    record::<u8>(recorder, "argmax", |a, _| slice::argmax(a).map_or(u64::MAX, |at| at as u64));
}

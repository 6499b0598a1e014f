//! Peers that need, or are at their best with, `-C target-cpu=native`.
//!
//! They are a shared library so that gentype, on default flags, can be timed beside them in one run.

mod math;

use std::slice::{from_raw_parts, from_raw_parts_mut};

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use inari::Interval;

macro_rules! conversions {
    ($($name:ident: |$from:ident: $source:ty, $to:ident: $target:ty| $work:expr;)*) => {$(
        /// # Safety
        ///
        /// The pointers must be those of two separate slices of this length.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(from: *const $source, to: *mut $target, length: usize) {
            // SAFETY: the caller promises it.
            let ($from, $to) = unsafe { (from_raw_parts(from, length), from_raw_parts_mut(to, length)) };
            $work;
        }
    )*};
}

conversions! {
    half_from_floats: |from: f32, to: f16| to.convert_from_f32_slice(from);
    half_to_floats: |from: f16, to: f32| from.convert_to_f32_slice(to);
    half_from_doubles: |from: f64, to: f16| to.convert_from_f64_slice(from);
    half_to_doubles: |from: f16, to: f64| from.convert_to_f64_slice(to);
    bfloat_from_floats: |from: f32, to: bf16| to.convert_from_f32_slice(from);
    bfloat_to_floats: |from: bf16, to: f32| from.convert_to_f32_slice(to);
    bfloat_from_doubles: |from: f64, to: bf16| to.convert_from_f64_slice(from);
    bfloat_to_doubles: |from: bf16, to: f64| from.convert_to_f64_slice(to);
}

/// Puts `[lower, upper]` pairs into inari's own form, so that this is not timed.
///
/// # Safety
///
/// `intervals` must be a slice of this length, aligned to 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inari_prepare(intervals: *mut [f64; 2], length: usize) {
    const { assert!(size_of::<Interval>() == 16 && align_of::<Interval>() <= 16) };
    // SAFETY: the caller promises it.
    for slot in unsafe { from_raw_parts_mut(intervals, length) } {
        let interval = Interval::try_from((slot[0], slot[1])).expect("the bounds are in order");
        // SAFETY: the slot has the size and alignment of an interval, and any bits are doubles.
        unsafe { (&raw mut *slot).cast::<Interval>().write(interval) };
    }
}

/// The dot product, summed in eight interleaved parts that are then added in order.
///
/// # Safety
///
/// `x` and `y` must be slices of this length that [`inari_prepare`] has been through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inari_dot(
    x: *const Interval,
    y: *const Interval,
    length: usize,
    bounds: &mut [f64; 2],
) {
    // SAFETY: the caller promises it.
    let (x, y) = unsafe { (from_raw_parts(x, length), from_raw_parts(y, length)) };
    let zero = inari::const_interval!(0.0, 0.0);
    let mut parts = [zero; 8];
    for (x, y) in x.as_chunks::<8>().0.iter().zip(y.as_chunks::<8>().0) {
        for ((part, &x), &y) in parts.iter_mut().zip(x).zip(y) {
            *part += x * y;
        }
    }
    let total = parts.into_iter().fold(zero, |total, part| total + part);
    *bounds = [total.inf(), total.sup()];
}

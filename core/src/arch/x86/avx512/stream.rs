//! A loop over slices, a register at a time.

use core::arch::x86_64::*;

use super::FULL;
use crate::Scalar;

/// Fills `out` from up to three inputs that are at least as long. `step` must work lane by lane.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub fn stream<T: Scalar>(inputs: &[&[T]], out: &mut [T], step: impl Fn([__m512i; 3]) -> __m512i) {
    // An operation with fewer inputs ignores the repeats.
    let input = |index: usize| inputs[index % inputs.len()][..out.len()].as_ptr().cast::<i8>();
    let (a, b, c) = (input(0), input(1), input(2));
    let (bytes, out) = (size_of_val(out), out.as_mut_ptr().cast::<i8>());
    let partial = |at: usize, count: usize| {
        let mask = (1 << count) - 1;
        // SAFETY: each caller keeps `at + count` within the slices, and no other byte is touched.
        unsafe {
            let load = |input: *const i8| _mm512_maskz_loadu_epi8(mask, input.add(at));
            _mm512_mask_storeu_epi8(out.add(at), mask, step([load(a), load(b), load(c)]));
        }
    };
    // A store across two cache lines costs twice as much. Lanes are aligned, so none is split here.
    let mut at = (out.addr().wrapping_neg() % FULL).min(bytes);
    if at != 0 {
        partial(0, at);
    }
    while bytes - at >= FULL {
        // SAFETY: each slice has a register's worth of bytes from here, and any bits are a float.
        unsafe {
            let load = |input: *const i8| _mm512_loadu_si512(input.add(at).cast());
            _mm512_storeu_si512(out.add(at).cast(), step([load(a), load(b), load(c)]));
        }
        at += FULL;
    }
    if at != bytes {
        partial(at, bytes - at);
    }
}

//! The end of a slice, for a loop that takes only whole steps.

use crate::Scalar;

/// Computes `out[done..]`, which is shorter than `N`, by giving `step` copies padded with zeros.
#[inline(always)]
pub fn padded<T: Scalar, const N: usize>(
    inputs: &[&[T]],
    out: &mut [T],
    done: usize,
    step: impl FnOnce([&[T]; 3], &mut [T; N]),
) {
    let left = out.len() - done;
    if left != 0 {
        let (mut copies, mut results) = ([[T::ZERO; N]; 3], [T::ZERO; N]);
        for (copy, input) in copies.iter_mut().zip(inputs) {
            copy[..left].copy_from_slice(&input[done..out.len()]);
        }
        step([&copies[0], &copies[1], &copies[2]], &mut results);
        out[done..].copy_from_slice(&results[..left]);
    }
}

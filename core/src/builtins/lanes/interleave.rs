//! Loads and stores of channels whose elements take turns in memory, as a pixel's colours do.

use crate::builtins::shuffle::permute;
use crate::types::LoadStore;
use crate::types::compare::{MaskSlots, choose};
use crate::{Gentype, Primitive};

/// Reads `CHANNELS` vectors, which must be 2, 3 or 4. Lane `i` of channel `c` is element
/// `i * CHANNELS + c`.
///
/// ```
/// # use gentype::prelude::*;
/// let [red, green, blue]: [UChar2; 3] = load_interleaved(&[1, 2, 3, 4, 5, 6]);
/// assert_eq!(green, UChar2::new(2, 5));
///
/// let mut swapped = [0; 6];
/// store_interleaved([blue, green, red], &mut swapped);
/// assert_eq!(swapped, [3, 2, 1, 6, 5, 4]);
/// ```
///
/// # Panics
///
/// If the slice has fewer elements than the vectors have lanes.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn load_interleaved<V: Gentype, const CHANNELS: usize>(elements: &[V::Elem]) -> [V; CHANNELS] {
    check::<V, CHANNELS>(elements.len());
    let mut runs = [V::Vector::ZERO; CHANNELS];
    for (index, run) in runs.iter_mut().enumerate() {
        *run = LoadStore::from_slice(&elements[index * V::LANES..]);
    }
    let mut channels = [V::from_vector(V::Vector::ZERO); CHANNELS];
    for (index, channel) in channels.iter_mut().enumerate() {
        let element = |lane| lane * CHANNELS + index;
        *channel = V::from_vector(if const { never_collides::<V, CHANNELS>() } {
            let blended = pick(&runs, |place| element_at::<V>(place, index));
            pick(&[blended], |lane| element(lane) % V::LANES)
        } else {
            pick(&runs, element)
        });
    }
    channels
}

/// The inverse of [`load_interleaved`].
///
/// # Panics
///
/// If the slice has fewer elements than the vectors have lanes. Nothing is written then.
#[inline(always)]
#[track_caller]
pub fn store_interleaved<V: Gentype, const CHANNELS: usize>(
    channels: [V; CHANNELS],
    elements: &mut [V::Elem],
) {
    check::<V, CHANNELS>(elements.len());
    let mut vectors = [V::Vector::ZERO; CHANNELS];
    for (index, (vector, channel)) in vectors.iter_mut().zip(channels).enumerate() {
        *vector = channel.into_vector();
        if const { never_collides::<V, CHANNELS>() } {
            *vector = pick(&[*vector], |place| element_at::<V>(place, index) / CHANNELS);
        }
    }
    for start in (0..CHANNELS).map(|run| run * V::LANES) {
        let lane = |place| {
            if never_collides::<V, CHANNELS>() { place } else { (start + place) / CHANNELS }
        };
        let source = |place| (start + place) % CHANNELS * V::LANES + lane(place);
        pick(&vectors, source).copy_to_slice(&mut elements[start..]);
    }
}

/// Whether a channel's elements all have different places within their runs of memory. Blends can
/// then bring them together, and one shuffle puts them in order.
const fn never_collides<V: Gentype, const CHANNELS: usize>() -> bool {
    CHANNELS == 3 && V::LANES > 3
}

/// Of three channels, the element of this one that has this place within its run.
#[inline(always)]
fn element_at<V: Gentype>(place: usize, channel: usize) -> usize {
    // Modulo 3, a power of two is its own inverse.
    (channel + 2 * place) * V::LANES % 3 * V::LANES + place
}

/// For each lane, the one at `source(lane)` among all the lanes of `vectors`. Once the indices are
/// constants, LLVM finds the shortest shuffles for this.
#[inline(always)]
fn pick<V: Primitive, const N: usize>(vectors: &[V; N], source: impl Fn(usize) -> usize) -> V {
    if const { V::LANES < 4 } {
        return V::from_fn(|lane| vectors[source(lane) / V::LANES].lane(source(lane) % V::LANES));
    }
    let indices = V::Unsigned::from_fn(|lane| Gentype::literal(source(lane) % V::LANES));
    let mut picked: V = permute(vectors[0], indices);
    for (index, &vector) in vectors.iter().enumerate().skip(1) {
        let is_here =
            V::Signed::from_fn(|lane| MaskSlots::__to_slots(source(lane) / V::LANES == index));
        picked =
            choose(picked, permute(vector, indices), <V::Mask as MaskSlots>::__from_slots(is_here));
    }
    picked
}

#[inline(always)]
#[track_caller]
fn check<V: Gentype, const CHANNELS: usize>(length: usize) {
    #[cold]
    #[track_caller]
    fn refuse(length: usize, channels: usize, lanes: usize) -> ! {
        panic!("a slice of length {length} is too short for {channels} channels of {lanes} lanes")
    }
    const { assert!(matches!(CHANNELS, 2..=4), "there must be 2, 3 or 4 channels") };
    if length < CHANNELS * V::LANES {
        refuse(length, CHANNELS, V::LANES);
    }
}

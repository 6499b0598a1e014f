//! Moving a value's lanes from and to a slice, which needs no special alignment.

use super::layout::reinterpret;
use super::masked::{first_lanes, load_live, store_live};
use super::{Gentype, Primitive, Vector};
use crate::arch::{read_in_registers, write_in_registers};

/// The methods of [`Vector`] that read and write slices, for every [`Gentype`] with elements `T`.
///
/// Generic code and `#[overload]` bodies have them without an import. For a scalar or a derived struct
/// in other code, import this trait.
///
/// ```
/// use gentype::prelude::*;
///
/// fn double_first<V: GenFloat>(elements: &mut [V::Elem]) {
///     let first = V::from_partial(elements, V::Elem::literal(0));
///     (first + first).copy_to_partial(elements);
/// }
///
/// let mut short = [1.0, 2.0, 3.0];
/// double_first::<Float4>(&mut short);
/// assert_eq!(short, [2.0, 4.0, 6.0]);
/// ```
pub trait LoadStore<T>: Sized {
    /// See [`Vector::from_slice`].
    #[must_use]
    #[track_caller]
    fn from_slice(elements: &[T]) -> Self;

    /// See [`Vector::copy_to_slice`].
    #[track_caller]
    fn copy_to_slice(&self, elements: &mut [T]);

    /// See [`Vector::from_partial`].
    #[must_use]
    fn from_partial(elements: &[T], fill: T) -> Self;

    /// See [`Vector::copy_to_partial`].
    fn copy_to_partial(&self, elements: &mut [T]);
}

#[diagnostic::do_not_recommend]
impl<V: Gentype> LoadStore<V::Elem> for V {
    #[inline(always)]
    fn from_slice(elements: &[V::Elem]) -> V {
        V::from_vector(load(elements))
    }

    #[inline(always)]
    fn copy_to_slice(&self, elements: &mut [V::Elem]) {
        store(V::into_vector(*self), elements);
    }

    #[inline(always)]
    fn from_partial(elements: &[V::Elem], fill: V::Elem) -> V {
        V::from_vector(load_partial(elements, fill))
    }

    #[inline(always)]
    fn copy_to_partial(&self, elements: &mut [V::Elem]) {
        store_partial(V::into_vector(*self), elements);
    }
}

#[inline(always)]
#[track_caller]
pub fn load<V: Primitive>(elements: &[V::Elem]) -> V {
    let Some(lanes) = elements.get(..V::LANES) else { too_short(elements.len(), V::LANES) };
    if const { V::LANES == 3 } {
        // A loop would become one load of an odd size, which LLVM cannot vectorise.
        return reinterpret(Vector::<_, 4>::new(lanes[0], lanes[1], lanes[2], Primitive::ZERO));
    }
    // SAFETY: `V` is that many elements, and any make a valid one.
    unsafe { read_in_registers(lanes.as_ptr().cast()) }
}

#[inline(always)]
#[track_caller]
pub fn store<V: Primitive>(value: V, elements: &mut [V::Elem]) {
    let length = elements.len();
    let Some(lanes) = elements.get_mut(..V::LANES) else { too_short(length, V::LANES) };
    if const { V::LANES == 3 } {
        return [lanes[0], lanes[1], lanes[2]] = [value.lane(0), value.lane(1), value.lane(2)];
    }
    // SAFETY: `V` is that many initialised elements.
    unsafe { write_in_registers(lanes.as_mut_ptr().cast(), value) }
}

#[inline(always)]
pub fn load_partial<V: Primitive>(elements: &[V::Elem], fill: V::Elem) -> V {
    if elements.len() >= V::LANES {
        load(elements)
    } else {
        // SAFETY: the live lanes are the slice's elements, and fewer than `V` has.
        unsafe { load_live(elements.as_ptr(), first_lanes(elements.len()), V::splat(fill)) }
    }
}

#[inline(always)]
pub fn store_partial<V: Primitive>(value: V, elements: &mut [V::Elem]) {
    if elements.len() >= V::LANES {
        store(value, elements);
    } else {
        // SAFETY: the live lanes are the slice's elements, and fewer than `V` has.
        unsafe { store_live(value, elements.as_mut_ptr(), first_lanes(elements.len())) }
    }
}

#[cold]
#[track_caller]
fn too_short(length: usize, lanes: usize) -> ! {
    panic!("a slice of length {length} is too short for a vector of {lanes} lanes")
}

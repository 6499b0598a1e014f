//! Moving a value's lanes from and to a slice, which needs no special alignment.

use super::layout::reinterpret;
use super::masked::{first_lanes, load_live, store_live};
use super::{Primitive, Vector};
use crate::arch::in_registers;

#[inline(always)]
#[track_caller]
pub fn load<V: Primitive>(elements: &[V::Elem]) -> V {
    let Some(lanes) = elements.get(..V::LANES) else { too_short(elements.len(), V::LANES) };
    if const { V::LANES == 3 } {
        // A loop would become one load of an odd size, which LLVM cannot vectorise.
        return reinterpret(Vector::<_, 4>::new(lanes[0], lanes[1], lanes[2], Primitive::ZERO));
    }
    // SAFETY: `V` is that many elements, and any make a valid one.
    in_registers(unsafe { lanes.as_ptr().cast::<V>().read_unaligned() })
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
    unsafe { lanes.as_mut_ptr().cast::<V>().write_unaligned(in_registers(value)) }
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

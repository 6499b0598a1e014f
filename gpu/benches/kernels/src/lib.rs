//! Our side of each row. `../src/twins.cu` has the other.

#![no_std]
#![allow(missing_docs)]

pub mod tutorial;

use gentype::prelude::*;
pub use gentype_example_kernels::product::{TILE, tiled};

pub const GROUP: usize = 256;

#[kernel(local_size(GROUP), instances(<i32>, <f32>))]
pub fn reduce<T: Collective>(input: &[T], totals: Global<T>) {
    let total = work_group_reduce_add(input[get_global_id(0)]);
    if get_local_id(0) == 0 {
        totals[get_group_id(0)] = total;
    }
}

#[kernel(local_size(GROUP), instances(<i32>, <f32>))]
pub fn scan<T: Collective>(input: &[T], out: &mut T) {
    *out = work_group_scan_inclusive_add(input[get_global_id(0)]);
}

#[kernel(local_size(GROUP), instances(<f32>, <Float4>))]
pub fn saxpy<V: GenFloat<Elem = f32> + Element>(a: f32, x: &[V], y: &mut V) {
    *y = fma(x[get_global_id(0)], V::splat(a), *y);
}

#[kernel(local_size(GROUP))]
pub fn directed(x: &[Float4], y: &mut Float4) {
    let x = x[get_global_id(0)];
    *y = fma_rtn(x, x, add_rtp(x, *y));
}

#[kernel(local_size(GROUP))]
pub fn half_loop(steps: u32, input: &[Half2], out: &mut Half2) {
    let x = input[get_global_id(0)];
    let (mut a, mut b) = (x, x);
    for _ in 0..steps {
        a = fma(a, x, b);
        b = fma(b, x, x);
    }
    *out = a;
}

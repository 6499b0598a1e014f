//! The code of the manual's tutorial that runs on both the CPU and the card.

use gentype::prelude::*;

pub const BLOCK: usize = 256;

#[overload(types(floats), slices)]
pub fn sigmoid(x: Gen, gain: Gen) -> Gen {
    1.0 / (1.0 + exp(-gain * x))
}

#[kernel(local_size(BLOCK))]
pub fn activate(xs: &[f32], gain: f32, y: &mut f32, peaks: Global<f32>) {
    *y = sigmoid(xs[get_global_id(0)], gain);
    let peak = work_group_reduce_max(*y);
    if get_local_id(0) == 0 {
        peaks[get_group_id(0)] = peak;
    }
}

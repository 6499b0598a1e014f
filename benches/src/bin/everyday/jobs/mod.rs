//! Each job takes our side of a row, and races it on the job's data against the job's peers.

pub mod bytes;
pub mod floats;
pub mod math;
pub mod tasks;

use std::hint::black_box;

use bytemuck::Pod;
use gentype::Primitive;
use gentype_benches::data::{Buffer, inputs_of};
use gentype_benches::report::{Agreement, Limit, Report};

pub const LIMIT: Limit = Limit::Time(1.2);

/// Three inputs of this many elements.
pub fn inputs<T: Primitive + Pod>(length: usize, low: f64, high: f64) -> [Buffer<T>; 3] {
    inputs_of(length * size_of::<T>(), low, high)
}

/// `sizes` are the output's length and the number of elements. `run` calls one of the sides, through
/// a pointer that hides its arguments from the optimiser.
fn race<F: Copy, T: Primitive + Pod>(
    report: &mut Report,
    name: &str,
    sizes: [usize; 2],
    agreement: Agreement,
    [ours, intrinsics, plain]: [F; 3],
    run: impl Fn(F, &mut [T]),
) {
    let run = &run;
    let side = |side: F| move |out: &mut [T]| run(black_box(side), out);
    report.race(
        name,
        sizes,
        &side(ours),
        &[("intrinsics", agreement, &side(intrinsics)), ("plain Rust", agreement, &side(plain))],
        LIMIT,
    );
}

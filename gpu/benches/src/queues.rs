//! Work that does not wait, by the host's clock, beside the same calls of the driver.

use std::time::{Duration, Instant};

use cudarc::driver::result;
use gentype::prelude::*;
use gentype_gpu_bench_kernels::{GROUP, saxpy};
use gentype_gpu_benches::{Outcome, ROUNDS, pointers};

use crate::{Bench, print};

/// The best time of each side. They take turns, so that both meet the same noise.
fn race(
    mut ours: impl FnMut() -> Outcome,
    mut theirs: impl FnMut() -> Outcome,
) -> Outcome<[Duration; 2]> {
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (side, best) in
            [&mut ours as &mut dyn FnMut() -> Outcome, &mut theirs].into_iter().zip(&mut best)
        {
            let start = Instant::now();
            side()?;
            *best = start.elapsed().min(*best);
        }
    }
    Ok(best)
}

impl Bench {
    pub fn short_launches(&self) -> Outcome {
        let (items, launches) = (4 * GROUP, 1000);
        let (queue, stream) = (self.module.queue()?, self.gpu.context().new_stream()?);
        let x = self.filled(items, |at| (at % 7) as f32)?;
        let (mut y, other_y) = (self.gpu.zeroed(items)?, self.gpu.zeroed::<f32>(items)?);
        let (twin, addresses) = (self.twins.get("saxpy")?, [x.address(), other_y.address()]);
        let mut arguments = pointers(&addresses);
        let [ours, theirs] = race(
            || {
                for _ in 0..launches {
                    unsafe { saxpy::launch_on(&queue, NdRange::new([items]), 3.0, &x, &mut y)? };
                }
                Ok(queue.wait()?)
            },
            || {
                for _ in 0..launches {
                    unsafe { twin.start(stream.cu_stream(), [4, 1], [GROUP, 1], &mut arguments)? };
                }
                Ok(stream.synchronize()?)
            },
        )?;
        print("1,000 short launches", ours, "CUDA", theirs, 1.0 / 1.2);
        self.agree("short launches", &y, &self.gpu.download(&other_y)?)
    }

    /// Each part goes to the card, through a kernel and back. Three streams take parts in turn.
    pub fn pipeline(&self) -> Outcome {
        let (items, parts) = (1 << 20, 64);
        let part = |number: usize| number * items..(number + 1) * items;
        let mut input = self.gpu.pinned::<f32>(parts * items)?;
        input.iter_mut().enumerate().for_each(|(at, value)| *value = (at % 1001) as f32);
        let mut output = self.gpu.pinned::<f32>(parts * items)?;
        let mut other_output = self.gpu.pinned::<f32>(parts * items)?;
        let (mut lanes, mut other_lanes) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            let buffer = || self.gpu.zeroed::<f32>(items);
            lanes.push((self.module.queue()?, buffer()?, buffer()?));
            other_lanes.push((self.gpu.context().new_stream()?, buffer()?, buffer()?));
        }
        let twin = self.twins.get("saxpy")?;
        let [ours, theirs] = race(
            || {
                for number in 0..parts {
                    let (queue, x, y) = &mut lanes[number % 3];
                    queue.write(&input, part(number), x)?;
                    queue.copy(x, y)?;
                    unsafe { saxpy::launch_on(queue, NdRange::new([items]), 3.0, x, y)? };
                    queue.read(y, &mut output, part(number))?;
                }
                Ok(lanes.iter().try_for_each(|(queue, ..)| queue.wait())?)
            },
            || {
                let (input, output) = (&input[..], &mut other_output[..]);
                for number in 0..parts {
                    let (stream, x, y) = &other_lanes[number % 3];
                    let (stream, [x, y]) = (stream.cu_stream(), [x.address(), y.address()]);
                    unsafe {
                        result::memcpy_htod_async(x, &input[part(number)], stream)?;
                        result::memcpy_dtod_async(y, x, items * size_of::<f32>(), stream)?;
                        twin.start(stream, [items / GROUP, 1], [GROUP, 1], &mut pointers(&[x, y]))?;
                        result::memcpy_dtoh_async(&mut output[part(number)], y, stream)?;
                    }
                }
                Ok(other_lanes.iter().try_for_each(|(stream, ..)| stream.synchronize())?)
            },
        )?;
        print("pipeline, 256 MiB", ours, "CUDA", theirs, 1.0 / 1.1);
        let is_right = |output: &[f32]| output.iter().zip(&input[..]).all(|(y, x)| *y == 4.0 * x);
        if is_right(&output) && is_right(&other_output) {
            Ok(())
        } else {
            Err("pipeline: wrong results".into())
        }
    }
}

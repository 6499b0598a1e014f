//! Times kernels by device events, beside CUDA C++ with the same algorithm and size of group.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "no kernel diverges or races, and each has whole buffers"
)]

mod queues;

use std::time::Duration;

use cudarc::driver::result::{self, stream};
use gentype::prelude::*;
use gentype_gpu::{Buffer, Error, Gpu, Module, include_ptx};
use gentype_gpu_bench_kernels::*;
use gentype_gpu_benches::{Outcome, ROUNDS, Twins, best, pointers, timed};

const ITEMS: usize = 1 << 26;

struct Bench {
    gpu: Gpu,
    module: Module,
    twins: Twins,
}

fn print(name: &str, ours: Duration, peer: &str, theirs: Duration, least: f64) {
    let speed = theirs.div_duration_f64(ours);
    let verdict = if speed >= least { "" } else { "  MISS" };
    println!(
        "{name:<24}{ours:>12.3?}  {peer:<22}{theirs:>12.3?}  {speed:.3} (at least {least:.2}){verdict}"
    );
}

impl Bench {
    fn ours(&self, mut launch: impl FnMut(&Module) -> Result<(), Error>) -> Outcome<Duration> {
        best(|| {
            let before = self.module.busy_time();
            launch(&self.module)?;
            Ok(self.module.busy_time() - before)
        })
    }

    fn twin(&self, name: &str, items: usize, arguments: &[u64]) -> Outcome<Duration> {
        self.twin_in(name, [items / GROUP, 1], [GROUP, 1], arguments)
    }

    fn twin_in(
        &self,
        name: &str,
        groups: [usize; 2],
        size: [usize; 2],
        arguments: &[u64],
    ) -> Outcome<Duration> {
        let (twin, mut arguments) = (self.twins.get(name)?, pointers(arguments));
        best(|| timed(|| unsafe { twin.start(stream::null(), groups, size, &mut arguments) }))
    }

    fn filled<T: Element>(&self, length: usize, value: impl Fn(usize) -> T) -> Outcome<Buffer<T>> {
        Ok(self.gpu.upload(&Vec::from_iter((0..length).map(value)))?)
    }

    fn agree<T: Element + PartialEq>(&self, name: &str, ours: &Buffer<T>, theirs: &[T]) -> Outcome {
        if self.gpu.download(ours)? == theirs {
            Ok(())
        } else {
            Err(format!("{name}: the results differ").into())
        }
    }

    /// The values are small whole numbers, whose sums are the same in any order.
    fn collectives<T: Collective + Primitive + PartialEq>(&self) -> Outcome {
        let (input, range) =
            (self.filled(ITEMS, |at| T::literal(at as u32 % 61))?, NdRange::new([ITEMS]));
        for (function, length) in [("reduce", ITEMS / GROUP), ("scan", ITEMS)] {
            let (mut out, element) = (self.gpu.zeroed(length)?, std::any::type_name::<T>());
            let launch = if function == "reduce" { reduce::launch_on } else { scan::launch_on };
            let ours = self.ours(|module| unsafe { launch(module, range, &input, &mut out) })?;
            // The first is our algorithm. In the second, one warp does the work of all.
            for algorithm in ["warps", "raking"] {
                let (name, theirs) =
                    (format!("{function}_{element}_{algorithm}"), self.gpu.zeroed(length)?);
                let twin = self.twin(&name, ITEMS, &[input.address(), theirs.address()])?;
                self.agree(&name, &out, &self.gpu.download(&theirs)?)?;
                print(
                    &format!("{function}, {element}"),
                    ours,
                    &format!("CUB, {algorithm}"),
                    twin,
                    0.95,
                );
            }
        }
        Ok(())
    }

    /// Each reads two buffers and writes one, so its peer is one and a half copies of a buffer.
    fn streams(&self) -> Outcome {
        let value = |at: usize| (at % 1000) as f32 / 7.0;
        let vector = |at: usize| Float4::from_fn(|lane| value(4 * at + lane));
        let (x, mut y) = (self.filled(ITEMS, vector)?, self.gpu.zeroed::<Float4>(ITEMS)?);
        let (from, to, bytes) = (x.address(), y.address(), ITEMS * size_of::<Float4>());
        let by_driver = best(|| {
            timed(|| Ok(unsafe { result::memcpy_dtod_async(to, from, bytes, stream::null()) }?))
        })?;
        let copy =
            by_driver.min(self.twin("copy", ITEMS, &[x.address(), y.address()])?).mul_f64(1.5);
        println!(
            "copy bandwidth: {:.0} GB/s",
            (3 * ITEMS * size_of::<Float4>()) as f64 / copy.as_nanos() as f64
        );

        // The host's values repeat, so one period of them is put through the same rounds.
        let expected = |rounds: &dyn Fn(Float4) -> Float4| {
            Vec::from_iter((0..250).map(|at| rounds(vector(at))))
        };
        let check = |name, y: &Buffer<Float4>, step: fn(Float4, Float4) -> Float4| {
            let period = expected(&|x| (0..ROUNDS).fold(Float4::ZERO, |y, _| step(x, y)));
            self.agree(name, y, &Vec::from_iter(period.into_iter().cycle().take(ITEMS)))
        };
        let range = NdRange::new([ITEMS]);
        y = self.gpu.zeroed(ITEMS)?;
        let ours =
            self.ours(|module| unsafe { saxpy::launch_on(module, range, 3.0, &x, &mut y) })?;
        check("saxpy", &y, |x, y| fma(x, 3.0, y))?;
        print("saxpy, Float4", ours, "copy", copy, 0.9);
        y = self.gpu.zeroed(ITEMS)?;
        let ours = self.ours(|module| unsafe { directed::launch_on(module, range, &x, &mut y) })?;
        check("directed", &y, |x, y| fma_rtn(x, x, add_rtp(x, y)))?;
        print("directed, Float4", ours, "copy", copy, 0.9);

        let (x, range) = (self.filled(4 * ITEMS, value)?, NdRange::new([4 * ITEMS]));
        let (mut y, theirs) = (self.gpu.zeroed(4 * ITEMS)?, self.gpu.zeroed::<f32>(4 * ITEMS)?);
        let ours =
            self.ours(|module| unsafe { saxpy::launch_on(module, range, 3.0, &x, &mut y) })?;
        print("saxpy, f32", ours, "copy", copy, 0.9);
        print(
            "saxpy, f32",
            ours,
            "CUDA",
            self.twin("saxpy", 4 * ITEMS, &[x.address(), theirs.address()])?,
            0.9,
        );
        self.agree("saxpy", &y, &self.gpu.download(&theirs)?)
    }

    fn product(&self) -> Outcome {
        let n = 4096;
        let matrix = |period| self.filled(n * n, |at| (at % period) as f32 / 3.0);
        let (a, b, range) = (matrix(7)?, matrix(11)?, NdRange::new([n; 2]));
        let (mut out, theirs) = (self.gpu.zeroed(n * n)?, self.gpu.zeroed::<f32>(n * n)?);
        let ours =
            self.ours(|module| unsafe { tiled::launch_on(module, range, n, &a, &b, &mut out) })?;
        let arguments = [a.address(), b.address(), theirs.address(), n as u64];
        let twin = self.twin_in("tiled", [n / TILE; 2], [TILE; 2], &arguments)?;
        print("tiled product, 4096", ours, "CUDA", twin, 0.9);
        self.agree("tiled", &out, &self.gpu.download(&theirs)?)
    }

    fn half_loop(&self) -> Outcome {
        let (items, steps) = (1 << 22, 1000);
        let input = self
            .filled(items, |at| convert_half2(Float2::new(1.0, -1.0) * (at % 900) as f32 / 1e3))?;
        let (mut out, theirs) = (self.gpu.zeroed(items)?, self.gpu.zeroed::<Half2>(items)?);
        let range = NdRange::new([items]);
        let ours = self.ours(|module| unsafe {
            half_loop::launch_on(module, range, steps, &input, &mut out)
        })?;
        let twin =
            self.twin("half_loop", items, &[input.address(), theirs.address(), steps.into()])?;
        print("fma loop, Half2", ours, "CUDA", twin, 0.9);
        self.agree("half_loop", &out, &self.gpu.download(&theirs)?)
    }
}

fn main() -> Outcome {
    let gpu = Gpu::new()?;
    println!("{}", gpu.name());
    let twins = Twins::compile(include_str!("twins.cu"), &[])?;
    let bench = Bench { module: gpu.load(include_ptx!("kernels"))?, twins, gpu };
    bench.short_launches()?;
    bench.pipeline()?;
    bench.collectives::<i32>()?;
    bench.collectives::<f32>()?;
    bench.streams()?;
    bench.product()?;
    bench.half_loop()
}

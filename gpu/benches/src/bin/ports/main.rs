//! Times the untuned ports of the CPU's benchmark on a card, beside their OpenCL C compiled as CUDA.
//!
//! Ours runs in the groups that it has by default, and a twin in the best of several. The twins are
//! timed again without fused products, which is how ours must compute to keep the CPU's bits.

#![allow(dead_code, reason = "the CPU's benchmark uses the rest of the shared files")]

#[path = "../../../../../benches/src/bin/ports/agreement.rs"]
mod agreement;
mod cuda;
#[path = "../../../../../benches/src/bin/ports/kernels/mod.rs"]
mod kernels;
mod launch;
#[path = "../../../../../benches/src/bin/ports/port.rs"]
mod port;
#[path = "../../../../../benches/src/bin/ports/random.rs"]
mod random;

use std::time::Duration;

use cudarc::driver::result::stream;
use gentype_gpu::{Buffer, Gpu, Queue, include_ptx};
use gentype_gpu_benches::{Outcome, Twins, best, pointers, timed};

use self::port::{Port, Role, Size, Value};

struct Row<'a> {
    gpu: &'a Gpu,
    port: Port,
    first_contents: Vec<Buffer<u32>>,
    buffers: Vec<Buffer<u32>>,
}

impl<'a> Row<'a> {
    fn new(gpu: &'a Gpu, port: Port) -> Outcome<Self> {
        let upload =
            || Result::from_iter(port.buffers.0.iter().map(|(_, words)| gpu.upload(words)));
        Ok(Self { gpu, first_contents: upload()?, buffers: upload()?, port })
    }

    /// The best time of `run`, and the buffers that it writes.
    fn measure(
        &mut self,
        run: impl Fn(&Port, &mut [Buffer<u32>]) -> Outcome,
    ) -> Outcome<(Duration, Vec<Vec<u32>>)> {
        let roles = self.port.buffers.0.iter().enumerate();
        let written =
            Vec::from_iter(roles.filter(|(_, (role, _))| *role != Role::Input).map(|(at, _)| at));
        let time = best(|| {
            for &at in &written {
                self.gpu.copy(&self.first_contents[at], &mut self.buffers[at])?;
            }
            timed(|| run(&self.port, &mut self.buffers))
        })?;
        let results = written.iter().map(|&at| self.gpu.download(&self.buffers[at]));
        Ok((time, Result::from_iter(results)?))
    }

    fn ours(&mut self, queue: &Queue) -> Outcome<(Duration, Vec<Vec<u32>>)> {
        let measured = self.measure(|port, buffers| {
            for launch in &port.launches {
                (launch.ours)(
                    queue,
                    port.grid(),
                    &mut Vec::from_iter(buffers.iter_mut().map(Some)),
                )?;
            }
            Ok(())
        })?;
        queue.wait()?;
        Ok(measured)
    }

    /// The twin's best time in any size of group. Its results must agree with ours.
    fn theirs(&mut self, twins: &Twins, ours: &[Vec<u32>]) -> Outcome<Duration> {
        let pair = |sizes: &[usize]| [sizes[0], sizes.get(1).copied().unwrap_or(1)];
        let range = pair(&self.port.range());
        let sizes = match (self.port.local, range) {
            (Some(size), _) => vec![pair(size)],
            (None, [_, 1]) => vec![[128, 1], [256, 1], [512, 1]],
            (None, _) => vec![[16, 16], [32, 8], [32, 16], [256, 1]],
        };
        let word = |value: &Value| match *value {
            Value::Buffer(at) => self.buffers[at].address(),
            Value::Int(number) => number.cast_unsigned().into(),
            Value::Float(number) => number.to_bits().into(),
        };
        let mut launches = Vec::new();
        for launch in &self.port.launches {
            launches.push((
                twins.get(launch.kernel)?,
                Vec::from_iter(launch.arguments.iter().map(word)),
            ));
        }
        let mut best = Duration::MAX;
        for size in sizes {
            let groups = [0, 1].map(|axis| range[axis] / size[axis]);
            let (time, results) = self.measure(|_, _| {
                launches.iter().try_for_each(|(twin, arguments)| {
                    // SAFETY: ours has run on the same arguments, and checked every index.
                    unsafe { twin.start(stream::null(), groups, size, &mut pointers(arguments)) }
                })
            })?;
            self.port.agreement.check(ours, &results)?;
            best = best.min(time);
        }
        Ok(best)
    }
}

fn main() -> Outcome {
    let gpu = Gpu::new()?;
    let queue = gpu.load(include_ptx!("ports"))?.queue_on(&gpu.context().default_stream())?;
    let cuda = cuda::translate(kernels::ALL.iter().map(|(_, make)| make(Size::Small).opencl));
    let builds = [Twins::compile(&cuda, &[])?, Twins::compile(&cuda, &["--fmad=false"])?];
    println!(
        "{}\n{:<14}{:>12}{:>12}{:>7}{:>12}{:>7}",
        gpu.name(),
        "",
        "ours",
        "CUDA",
        "speed",
        "unfused",
        "speed"
    );
    let mut products = [1.0; 2];
    for (name, make) in kernels::ALL {
        let mut row = Row::new(&gpu, make(Size::Card))?;
        let (ours, results) = row.ours(&queue)?;
        print!("{name:<14}{ours:>12.1?}");
        for (twins, product) in builds.iter().zip(&mut products) {
            let theirs = row.theirs(twins, &results).map_err(|error| format!("{name}: {error}"))?;
            let speed = theirs.div_duration_f64(ours);
            print!("{theirs:>12.1?}{speed:>7.2}");
            *product *= speed;
        }
        println!();
    }
    let [fused, unfused] = products.map(|product| product.powf(1.0 / kernels::ALL.len() as f64));
    println!("{:<38}{fused:>7.2}{unfused:>19.2}", "geometric mean (aim 0.95)");
    Ok(())
}

//! Runs `kernels.cl` on an OpenCL runtime.

use std::ptr::null_mut;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use gentype_benches::opencl::{Outcome, Runtime};
use gentype_benches::timing::best_time;
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MAP_READ, CL_MAP_WRITE, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use crate::Job;

pub struct Peer {
    runtime: Runtime,
    program: Program,
}

impl Peer {
    pub fn find(name: &str) -> Outcome<Self> {
        let runtime = Runtime::all()?.into_iter().find(|runtime| runtime.name == name);
        let runtime = runtime.ok_or(format!("the OpenCL loader sees no CPU device of {name}"))?;
        println!("{name}: driver {}", runtime.driver);
        Ok(Self { program: runtime.build(include_str!("kernels.cl"))?, runtime })
    }

    /// The seconds that a launch takes, and what `then` makes of the runtime's own two buffers. It
    /// also gets the output of one launch on zeros.
    pub fn run<R>(
        &self,
        job: &Job,
        input: &[u32],
        then: impl FnOnce(&[u32], &mut [u32], &[u32]) -> R,
    ) -> Outcome<(f64, R)> {
        let Runtime { context, queue, .. } = &self.runtime;
        let kernel = Kernel::create(&self.program, job.kernel)?;
        let mut output = vec![0; job.outputs];
        let global = &job.global[..];
        // SAFETY: the buffers have the lengths of their slices, every transfer blocks, and each job
        // gives its kernel buffers as long as it indexes. No kernel runs while they are mapped.
        unsafe {
            let mut buffers = Vec::new();
            for (index, contents) in (0..).zip([input, &output]) {
                let mut buffer =
                    Buffer::<u32>::create(context, CL_MEM_READ_WRITE, contents.len(), null_mut())?;
                queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, contents, &[])?;
                kernel.set_arg(index, &buffer)?;
                buffers.push(buffer);
            }
            let launch = |local: Option<&[usize]>| {
                self.runtime.enqueue(&kernel, global, local)?;
                queue.finish()
            };
            launch(job.local_sizes()[0])?;
            queue.enqueue_read_buffer(&buffers[1], CL_BLOCKING, 0, &mut output, &[])?;
            let time = |&local| best_time(|| launch(local).expect("it has run once"));
            let seconds = job.local_sizes().iter().map(time).fold(f64::MAX, f64::min);

            let mut mapped = [null_mut(); 2];
            for ((buffer, at), length) in
                buffers.iter().zip(&mut mapped).zip([job.inputs, job.outputs])
            {
                let both_ways = CL_MAP_READ | CL_MAP_WRITE;
                queue.enqueue_map_buffer(buffer, CL_BLOCKING, both_ways, 0, 4 * length, at, &[])?;
            }
            let theirs = from_raw_parts(mapped[0].cast(), job.inputs);
            let result = then(theirs, from_raw_parts_mut(mapped[1].cast(), job.outputs), &output);
            for (buffer, at) in buffers.iter().zip(mapped) {
                queue.enqueue_unmap_mem_object(buffer.get(), at, &[])?.wait()?;
            }
            Ok((seconds, result))
        }
    }
}

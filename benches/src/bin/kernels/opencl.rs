//! Runs `kernels.cl` on an OpenCL runtime.

use std::error::Error;
use std::ptr::null_mut;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_CPU, Device};
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use crate::{Job, best_time};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Runtime {
    context: Context,
    queue: CommandQueue,
    program: Program,
}

impl Runtime {
    /// The runtime whose platform has `name` in its own.
    pub fn find(name: &str) -> Outcome<Self> {
        let platforms = opencl3::platform::get_platforms()?;
        let platform =
            platforms.iter().find(|platform| platform.name().is_ok_and(|own| own.contains(name)));
        let platform = platform.ok_or(format!("no OpenCL platform has \"{name}\" in its name"))?;
        let device = *platform.get_devices(CL_DEVICE_TYPE_CPU)?.first().ok_or("no CPU device")?;
        println!("{name}: driver {}", Device::new(device).driver_version()?);
        let context = Context::from_device(&Device::new(device))?;
        let program = Program::create_and_build_from_source(
            &context,
            include_str!("kernels.cl"),
            "-cl-std=CL3.0",
        )?;
        Ok(Self { queue: CommandQueue::create_default(&context, 0)?, context, program })
    }

    /// The output of one launch on zeros, and the seconds that a launch takes.
    pub fn run(&self, job: &Job, input: &[u32]) -> Outcome<(Vec<u32>, f64)> {
        let kernel = Kernel::create(&self.program, job.kernel)?;
        let mut output = vec![0; job.outputs];
        let global = &job.global[..];
        // SAFETY: the buffers have the lengths of their slices, every transfer blocks, and each job
        // gives its kernel buffers as long as it indexes.
        unsafe {
            let mut buffers = Vec::new();
            for (index, contents) in (0..).zip([input, &output]) {
                let mut buffer = Buffer::<u32>::create(
                    &self.context,
                    CL_MEM_READ_WRITE,
                    contents.len(),
                    null_mut(),
                )?;
                self.queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, contents, &[])?;
                kernel.set_arg(index, &buffer)?;
                buffers.push(buffer);
            }
            let launch = |local: Option<&[usize]>| {
                let (sizes, local) =
                    (global.as_ptr(), local.map_or(std::ptr::null(), <[_]>::as_ptr));
                self.queue.enqueue_nd_range_kernel(
                    kernel.get(),
                    global.len() as u32,
                    std::ptr::null(),
                    sizes,
                    local,
                    &[],
                )?;
                self.queue.finish()
            };
            launch(job.local_sizes()[0])?;
            self.queue.enqueue_read_buffer(&buffers[1], CL_BLOCKING, 0, &mut output, &[])?;
            let time = |&local| best_time(|| launch(local).expect("it has run once"));
            Ok((output, job.local_sizes().iter().map(time).fold(f64::MAX, f64::min)))
        }
    }
}

//! Finds the OpenCL runtimes for this processor, and builds and launches kernels on them.

use std::error::Error;
use std::ptr::null;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_CPU, Device};
use opencl3::error_codes::CL_PLATFORM_NOT_FOUND_KHR;
use opencl3::kernel::Kernel;
use opencl3::platform::get_platforms;
use opencl3::program::Program;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Runtime {
    /// `Intel`, `PoCL`, or else the platform's own name.
    pub name: String,
    pub driver: String,
    pub context: Context,
    pub queue: CommandQueue,
}

impl Runtime {
    /// One for each platform that the loader sees and that has a CPU device, in order of name.
    pub fn all() -> Outcome<Vec<Self>> {
        let platforms = match get_platforms() {
            Err(error) if error.0 == CL_PLATFORM_NOT_FOUND_KHR => Vec::new(),
            platforms => platforms?,
        };
        let mut runtimes = Vec::new();
        for platform in platforms {
            let Some(&id) = platform.get_devices(CL_DEVICE_TYPE_CPU)?.first() else { continue };
            let name = match platform.name()? {
                name if name.contains("Intel") => "Intel".to_owned(),
                name if name.contains("Portable") => "PoCL".to_owned(),
                name => name,
            };
            let device = Device::new(id);
            let context = Context::from_device(&device)?;
            let queue = CommandQueue::create_default(&context, 0)?;
            runtimes.push(Self { name, driver: device.driver_version()?, context, queue });
        }
        runtimes.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(runtimes)
    }

    pub fn build(&self, source: &str) -> Outcome<Program> {
        // Oclgrind 21.10 builds nothing as the later version.
        let version = if self.name == "Oclgrind" { "-cl-std=CL1.2" } else { "-cl-std=CL3.0" };
        Ok(Program::create_and_build_from_source(&self.context, source, version)?)
    }

    /// Queues a launch, and does not wait for it. Without `local`, the runtime chooses the groups.
    ///
    /// # Safety
    ///
    /// The kernel's arguments are set, and over this range it stays within its buffers.
    pub unsafe fn enqueue(
        &self,
        kernel: &Kernel,
        global: &[usize],
        local: Option<&[usize]>,
    ) -> opencl3::Result<()> {
        assert!(local.is_none_or(|local| local.len() == global.len()));
        let (axes, local) = (global.len() as u32, local.map_or(null(), <[_]>::as_ptr));
        // SAFETY: both lists of sizes have `axes` entries, and the caller answers for the kernel.
        unsafe {
            self.queue.enqueue_nd_range_kernel(
                kernel.get(),
                axes,
                null(),
                global.as_ptr(),
                local,
                &[],
            )?;
        }
        Ok(())
    }
}

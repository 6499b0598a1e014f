//! Compiles the CUDA kernels with `nvcc`, and times them.

use std::ffi::CString;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use cudarc::driver::result::{self, event, module, stream};
use cudarc::driver::sys::{CUevent_flags, CUmodule};

use crate::Outcome;

pub struct Twins(CUmodule);

impl Twins {
    /// This thread must have opened the card.
    pub fn compile() -> Outcome<Self> {
        let source = env::temp_dir().join(format!("gentype-twins-{}.cu", std::process::id()));
        let binary = source.with_extension("cubin");
        fs::write(&source, include_str!("twins.cu"))?;
        let status = Command::new("nvcc")
            .args(["-O3", "-arch=native", "-cubin", "-o"])
            .args([&binary, &source])
            .status();
        fs::remove_file(&source)?;
        if !status.map_err(|error| format!("cannot run nvcc: {error}"))?.success() {
            return Err("nvcc failed".into());
        }
        let loaded = module::load(CString::new(binary.as_os_str().as_encoded_bytes())?);
        fs::remove_file(&binary)?;
        Ok(Self(loaded?))
    }

    /// # Safety
    ///
    /// The arguments must be the kernel's, and its buffers large enough for these groups. A 32-bit
    /// argument is in the low half of its word.
    pub unsafe fn run(
        &self,
        name: &str,
        groups: [usize; 2],
        size: [usize; 2],
        arguments: &[u64],
    ) -> Outcome<Duration> {
        let mut pointers =
            Vec::from_iter(arguments.iter().map(|word| (&raw const *word).cast_mut().cast()));
        let [groups, size] = [groups, size].map(|[x, y]| (x as u32, y as u32, 1));
        // SAFETY: the module is never unloaded, and the caller promises the rest.
        unsafe {
            let function = module::get_function(self.0, CString::new(name)?)?;
            timed(|| {
                result::launch_kernel(function, groups, size, 0, stream::null(), &mut pointers)
            })
        }
    }
}

/// The driver's own copy.
///
/// # Safety
///
/// Both buffers must have that many bytes.
pub unsafe fn copy(from: u64, to: u64, bytes: usize) -> Outcome<Duration> {
    // SAFETY: the caller promises it.
    timed(|| unsafe { result::memcpy_dtod_async(to, from, bytes, stream::null()) })
}

fn timed(work: impl FnOnce() -> Result<(), result::DriverError>) -> Outcome<Duration> {
    let create = || event::create(CUevent_flags::CU_EVENT_DEFAULT);
    let (start, end) = (create()?, create()?);
    // SAFETY: the events are live until the last use.
    unsafe {
        event::record(start, stream::null())?;
        work()?;
        event::record(end, stream::null())?;
        event::synchronize(end)?;
        let milliseconds = event::elapsed(start, end)?;
        event::destroy(start).and(event::destroy(end))?;
        Ok(Duration::from_secs_f32(milliseconds / 1e3))
    }
}

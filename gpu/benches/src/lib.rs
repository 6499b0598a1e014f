//! What the benchmarks share: compiling CUDA kernels with `nvcc`, and timing them.

#![allow(missing_docs)]

use std::ffi::{CString, c_void};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use cudarc::driver::result::{self, event, module, stream};
use cudarc::driver::sys::{CUevent_flags, CUfunction, CUmodule, CUstream};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Each side's figure is its best round.
pub const ROUNDS: usize = 40;

pub fn best(mut round: impl FnMut() -> Outcome<Duration>) -> Outcome<Duration> {
    (0..ROUNDS).try_fold(Duration::MAX, |best, _| Ok(best.min(round()?)))
}

pub struct Twins(CUmodule);

#[derive(Clone, Copy)]
pub struct Twin(CUfunction);

impl Twins {
    /// This thread must have opened the card.
    pub fn compile(text: &str, flags: &[&str]) -> Outcome<Self> {
        let source = env::temp_dir().join(format!("gentype-twins-{}.cu", std::process::id()));
        let binary = source.with_extension("cubin");
        fs::write(&source, text)?;
        let status = Command::new("nvcc")
            .args(flags)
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

    pub fn get(&self, name: &str) -> Outcome<Twin> {
        // SAFETY: the module is never unloaded.
        Ok(Twin(unsafe { module::get_function(self.0, CString::new(name)?) }?))
    }
}

/// What the driver takes for these arguments. A 32-bit one is in the low half of its word.
pub fn pointers(arguments: &[u64]) -> Vec<*mut c_void> {
    arguments.iter().map(|word| (&raw const *word).cast_mut().cast()).collect()
}

impl Twin {
    /// # Safety
    ///
    /// The stream must be live, the arguments the kernel's, and its buffers large enough.
    pub unsafe fn start(
        self,
        stream: CUstream,
        groups: [usize; 2],
        size: [usize; 2],
        arguments: &mut [*mut c_void],
    ) -> Outcome {
        let [groups, size] = [groups, size].map(|[x, y]| (x as u32, y as u32, 1));
        // SAFETY: the caller promises it.
        Ok(unsafe { result::launch_kernel(self.0, groups, size, 0, stream, arguments) }?)
    }
}

/// How long the card takes for what `work` puts on the default stream.
pub fn timed(work: impl FnOnce() -> Outcome) -> Outcome<Duration> {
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

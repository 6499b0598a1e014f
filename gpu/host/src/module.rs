//! Launches that wait.

use std::ffi::{CStr, CString};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cudarc::driver::CudaStream;
use gentype::__private::kernel::device::Call;
use gentype::kernel::Device;

use crate::launcher::Launcher;
use crate::timer::Timer;
use crate::{Error, Gpu, Queue, Slice};

/// A crate's kernels, loaded on a card by [`Gpu::load`]. A kernel's `launch_on` takes it.
///
/// A launch starts once the default stream and every [`Queue`] have finished, and returns when it is done.
/// Threads may share a module. Their launches then take turns.
pub struct Module {
    launcher: Mutex<Launcher>,
    ptx: Arc<CStr>,
    gpu: Gpu,
}

impl Module {
    pub(crate) fn new(gpu: &Gpu, ptx: &str) -> Result<Self, Error> {
        let ptx = CString::new(format!("//\n{ptx}"))
            .map_err(|_| Error::InvalidPtx { log: "it has a zero byte".to_owned() })?
            .into();
        let mut launcher = Launcher::new(&gpu.context, &ptx, &gpu.context().default_stream())?;
        launcher.timer = Some(Timer::new()?);
        Ok(Self { launcher: Mutex::new(launcher), ptx, gpu: gpu.clone() })
    }

    /// The card that it is on.
    #[must_use]
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// A queue for these kernels, on a new stream.
    ///
    /// Each queue loads the kernels again, so that it has its own faults. Keep it for reuse.
    ///
    /// # Errors
    ///
    /// If the driver fails.
    pub fn queue(&self) -> Result<Queue, Error> {
        self.queue_on(&self.gpu.context().new_stream()?)
    }

    /// A queue for these kernels on a stream of the program's, in order with its other work there.
    ///
    /// # Errors
    ///
    /// If the stream is of another context than [`Gpu::context`], or is CUDA's per-thread stream.
    pub fn queue_on(&self, stream: &Arc<CudaStream>) -> Result<Queue, Error> {
        Queue::new(&self.gpu, &self.ptx, stream)
    }

    /// How long the card has run the launches on this module so far, by its own clock.
    #[must_use]
    pub fn busy_time(&self) -> Duration {
        self.lock().timer.as_ref().map_or(Duration::ZERO, |timer| timer.total)
    }

    fn lock(&self) -> MutexGuard<'_, Launcher> {
        self.launcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

// SAFETY: `locate` gives elements that the card holds for as long as the slice is borrowed, and
// `run` returns only once the card has finished.
unsafe impl Device for Module {
    type Slice<T> = Slice<T>;
    type Error = Error;

    fn locate<T>(&self, slice: &Slice<T>) -> Result<(u64, usize), Error> {
        self.gpu.context.check_owner(slice).map(|()| (slice.address(), slice.len()))
    }

    unsafe fn run(&self, call: Call) -> Result<(), Error> {
        self.gpu.context.finish()?;
        let mut launcher = self.lock();
        // SAFETY: the caller promises it.
        let started = unsafe { launcher.start(&call) };
        // A fault must not be left for the next launch.
        launcher.wait().and(started)
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("gpu", &self.gpu).finish_non_exhaustive()
    }
}

//! Launches and copies that do not wait.

use std::ffi::CStr;
use std::fmt;
use std::ops::RangeBounds;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cudarc::driver::{CudaStream, DevicePtr, DevicePtrMut, result, sys};
use gentype::__private::kernel::device::Call;
use gentype::kernel::{Device, Element};

use crate::launcher::Launcher;
use crate::view::Loan;
use crate::{Error, Gpu, Pinned, Slice, View, ViewMut};

/// A module's kernels on one CUDA stream. A kernel's `launch_on` takes it in place of the module.
///
/// Launches and copies return at once, and the card runs them in order. A bad range or buffer is
/// still refused at once, but an item's fault arrives at the next [`wait`](Self::wait). Work on
/// different queues overlaps, unless [`follow`](Self::follow) orders it.
///
/// A few launches do wait: a kernel's first on each queue, and one whose `local!` arrays have
/// lengths that the queue has not seen or that depend on a buffer.
///
/// ```no_run
/// # use gentype::prelude::*;
/// # #[kernel] pub fn double(x: &mut f32) { *x *= 2.0; }
/// # let gpu = gentype_gpu::Gpu::new()?;
/// # let module = gpu.load("")?;
/// let queue = module.queue()?;
/// let (mut host, mut card) = (gpu.pinned::<f32>(1024)?, gpu.zeroed(1024)?);
/// host.fill(1.5);
/// queue.write(&host, .., &mut card)?;
/// // SAFETY: the kernel has no barrier, and only this queue uses the buffer.
/// unsafe { double::launch_on(&queue, NdRange::new([1024]), &mut card)? };
/// queue.read(&card, &mut host, ..)?;
/// queue.wait()?;
/// assert_eq!(host[0], 3.0);
/// # Ok::<(), gentype_gpu::Error>(())
/// ```
pub struct Queue {
    launcher: Mutex<Launcher>,
    stream: Arc<CudaStream>,
    gpu: Gpu,
}

impl Queue {
    pub(crate) fn new(gpu: &Gpu, ptx: &Arc<CStr>, stream: &Arc<CudaStream>) -> Result<Self, Error> {
        check_stream(gpu, stream)?;
        let launcher = Mutex::new(Launcher::new(&gpu.context, ptx, stream)?);
        Ok(Self { launcher, stream: Arc::clone(stream), gpu: gpu.clone() })
    }

    /// The card that it is on.
    #[must_use]
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Its stream, for use with cudarc.
    #[must_use]
    pub fn stream(&self) -> &Arc<CudaStream> {
        &self.stream
    }

    /// Returns once the stream has finished. Dropping a queue waits too, but reports nothing.
    ///
    /// # Errors
    ///
    /// With the first fault of an item since the last wait. The work behind it has run all the same.
    pub fn wait(&self) -> Result<(), Error> {
        self.gpu.context.wait_for(&self.stream)?;
        self.lock().wait()
    }

    /// Makes this queue's later work start after all that `other` has been given so far.
    ///
    /// The host does not wait.
    ///
    /// # Errors
    ///
    /// If the driver fails.
    pub fn follow(&self, other: &Self) -> Result<(), Error> {
        Ok(self.stream.join(&other.stream)?)
    }

    /// Starts to copy the elements of `from` in `range` to the card.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or `to` is on another card. Nothing is written then.
    ///
    /// # Panics
    ///
    /// If the range is out of bounds.
    #[track_caller]
    pub fn write<T: Element>(
        &self,
        from: &Pinned<T>,
        range: impl RangeBounds<usize>,
        to: &mut Slice<T>,
    ) -> Result<(), Error> {
        let part = from.part(range);
        self.gpu.context.check_transfer(part.len(), to)?;
        self.enter()?;
        // SAFETY: the lengths are equal, and neither side is freed or changed by the host meanwhile.
        from.lend(&self.gpu.context, &self.stream, |stream| unsafe {
            sys::cuMemcpyHtoDAsync_v2(to.address(), part.cast(), to.bytes(), stream)
        })
    }

    /// Starts to copy from the card to the elements of `to` in `range`.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or `from` is on another card. Nothing is written then.
    ///
    /// # Panics
    ///
    /// If the range is out of bounds.
    #[track_caller]
    pub fn read<T: Element>(
        &self,
        from: &Slice<T>,
        to: &mut Pinned<T>,
        range: impl RangeBounds<usize>,
    ) -> Result<(), Error> {
        let part = to.part(range);
        self.gpu.context.check_transfer(part.len(), from)?;
        self.enter()?;
        // SAFETY: the lengths are equal, and any bits are an element. The host has no reference to
        // the elements now, and gets none until the copy ends.
        to.lend(&self.gpu.context, &self.stream, |stream| unsafe {
            sys::cuMemcpyDtoHAsync_v2(part.cast(), from.address(), from.bytes(), stream)
        })
    }

    /// Starts a copy within the card.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or either side is on another card. Nothing is written then.
    pub fn copy<T: Element>(&self, from: &Slice<T>, to: &mut Slice<T>) -> Result<(), Error> {
        self.gpu.context.check_copy(from, to)?;
        self.enter()?;
        let stream = self.stream.cu_stream();
        // SAFETY: the lengths are equal, and a buffer is freed only once the card has finished.
        Ok(unsafe {
            result::memcpy_dtod_async(to.address(), from.address(), from.bytes(), stream)
        }?)
    }

    /// A buffer of cudarc's, or a view of one, as a [`Slice`] for this queue. Nothing is copied.
    ///
    /// To cudarc, the queue's work is then as if it were on the buffer's own stream. So work
    /// overlaps best if each buffer is allocated on the stream of the queue that uses it.
    ///
    /// # Errors
    ///
    /// If the buffer is of another context.
    ///
    /// # Safety
    ///
    /// No other queue may be given the view, and it must be dropped and not forgotten. Unified
    /// memory that is attached to a single stream may be given only to a queue on that stream.
    pub unsafe fn view<'a, T: Element>(
        &'a self,
        buffer: &'a impl DevicePtr<T>,
    ) -> Result<View<'a, T>, Error> {
        check_stream(&self.gpu, buffer.stream())?;
        let home = Arc::clone(buffer.stream());
        // SAFETY: the signature of `device_ptr` lets only its result keep the stream.
        let (address, loan) =
            unsafe { Loan::new(home, &self.stream, |home| buffer.device_ptr(home)) }?;
        // SAFETY: the buffer is borrowed, and the loan tells cudarc how long the work lasts.
        Ok(View::new(unsafe { Slice::from_raw_parts(address, buffer.len()) }, loan))
    }

    /// The same as [`view`](Self::view), for a buffer that may be written.
    ///
    /// # Errors
    ///
    /// If the buffer is of another context.
    ///
    /// # Safety
    ///
    /// As for [`view`](Self::view).
    pub unsafe fn view_mut<'a, T: Element>(
        &'a self,
        buffer: &'a mut impl DevicePtrMut<T>,
    ) -> Result<ViewMut<'a, T>, Error> {
        check_stream(&self.gpu, buffer.stream())?;
        let (home, length) = (Arc::clone(buffer.stream()), buffer.len());
        // SAFETY: as in `view`.
        let (address, loan) =
            unsafe { Loan::new(home, &self.stream, |home| buffer.device_ptr_mut(home)) }?;
        // SAFETY: as in `view`, and the borrow is exclusive.
        Ok(ViewMut::new(unsafe { Slice::from_raw_parts_mut(address, length) }, loan))
    }

    /// Gets this thread ready to give the stream more work.
    fn enter(&self) -> Result<(), Error> {
        self.gpu.context.enter()?;
        // SAFETY: this keeps the stream alive.
        match unsafe { result::stream::is_capturing(self.stream.cu_stream()) }? {
            sys::CUstreamCaptureStatus::CU_STREAM_CAPTURE_STATUS_NONE => Ok(()),
            _ => Err(Error::Capturing),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Launcher> {
        self.launcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn check_stream(gpu: &Gpu, stream: &CudaStream) -> Result<(), Error> {
    /// CUDA's `CU_STREAM_PER_THREAD`.
    const PER_THREAD: usize = 2;
    if stream.context() != gpu.context() {
        Err(Error::OtherCard)
    } else if stream.cu_stream().addr() == PER_THREAD {
        Err(Error::PerThreadStream)
    } else {
        Ok(())
    }
}

// SAFETY: `locate` gives elements that the card holds, and that are freed only once it has finished.
unsafe impl Device for Queue {
    type Slice<T> = Slice<T>;
    type Error = Error;

    fn locate<T>(&self, slice: &Slice<T>) -> Result<(u64, usize), Error> {
        self.gpu.context.check_owner(slice).map(|()| (slice.address(), slice.len()))
    }

    unsafe fn run(&self, call: Call) -> Result<(), Error> {
        self.enter()?;
        // SAFETY: the stream keeps its own work in order, and the caller answers for other streams.
        unsafe { self.lock().start(&call) }
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("gpu", &self.gpu).finish_non_exhaustive()
    }
}

//! Host memory that a card copies to and from by itself.

use std::collections::VecDeque;
use std::fmt;
use std::ops::{Bound, Deref, DerefMut, RangeBounds};
use std::ptr::slice_from_raw_parts_mut;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cudarc::driver::sys::{self, CUresult, CUstream};
use cudarc::driver::{CudaStream, DriverError, result};
use gentype::kernel::Element;

use crate::Error;
use crate::context::Context;
use crate::timer::Event;

/// Elements in page-locked host memory, which a [`Queue`](crate::Queue) copies without waiting.
///
/// [`Gpu::pinned`](crate::Gpu::pinned) makes one. It is used as a slice, and each such use first
/// waits for the copies that have been started on it. So in a loop, take the slice once.
pub struct Pinned<T> {
    elements: *mut [T],
    allocation: *mut u8,
    /// The end of each copy that may still be running, with the context that must outlive it.
    copies: Mutex<VecDeque<(Event, Context)>>,
    context: Context,
}

// SAFETY: it owns its elements, as a `Box` does.
unsafe impl<T: Send> Send for Pinned<T> {}
// SAFETY: as above. Through a shared reference, a card only reads them.
unsafe impl<T: Sync> Sync for Pinned<T> {}

impl<T: Element> Pinned<T> {
    pub(crate) fn zeroed(context: &Context, length: usize) -> Result<Self, Error> {
        const { T::CHECK_LAYOUT };
        context.enter()?;
        let bytes = length.saturating_mul(size_of::<T>());
        // The driver promises no alignment, and gives no address for an empty allocation.
        let padded = bytes.saturating_add(align_of::<T>());
        if padded > isize::MAX as usize {
            return Err(Error::OutOfPinnedMemory { bytes });
        }
        // SAFETY: this only allocates.
        let allocation = match unsafe { result::malloc_host(padded, sys::CU_MEMHOSTALLOC_PORTABLE) }
        {
            Err(DriverError(CUresult::CUDA_ERROR_OUT_OF_MEMORY)) => {
                return Err(Error::OutOfPinnedMemory { bytes });
            }
            other => other?.cast::<u8>(),
        };
        let first = allocation.map_addr(|address| address.next_multiple_of(align_of::<T>()));
        // SAFETY: the padding leaves room for that many bytes, and any bits are an element.
        unsafe { first.write_bytes(0, bytes) };
        let elements = slice_from_raw_parts_mut(first.cast(), length);
        Ok(Self { elements, allocation, copies: Mutex::default(), context: context.clone() })
    }
}

impl<T> Pinned<T> {
    /// The number of elements. This does not wait.
    #[must_use]
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are no elements. This does not wait.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes no reference to the elements, which a card may be writing.
    #[track_caller]
    pub(crate) fn part(&self, range: impl RangeBounds<usize>) -> *mut [T] {
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        let places = vec![(); self.len()];
        let skipped = self.len() - places[(start, Bound::Unbounded)].len();
        let first = self.elements.cast::<T>().wrapping_add(skipped);
        slice_from_raw_parts_mut(first, places[(start, end)].len())
    }

    /// Starts a copy on a stream of `context`, and keeps the host from the elements until it ends.
    pub(crate) fn lend(
        &self,
        context: &Context,
        stream: &CudaStream,
        copy: impl FnOnce(CUstream) -> CUresult,
    ) -> Result<(), Error> {
        context.enter()?;
        let (mut copies, end) = (self.copies(), Event::untimed()?);
        copy(stream.cu_stream()).result()?;
        // SAFETY: the stream is borrowed.
        if let Err(error) = unsafe { end.record(stream.cu_stream()) } {
            return context.wait_for(stream).and(Err(error));
        }
        while copies.pop_front_if(|(end, _)| end.has_happened()).is_some() {}
        copies.push_back((end, context.clone()));
        Ok(())
    }

    fn copies(&self) -> MutexGuard<'_, VecDeque<(Event, Context)>> {
        self.copies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self) {
        for (end, context) in self.copies().drain(..) {
            // A context that has failed copies no more, and its queues will say so.
            let _ = context.enter().and_then(|()| end.wait());
            drop(end);
        }
    }
}

impl<T> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.wait();
        // SAFETY: no copy is writing the elements, and to start one takes an exclusive borrow.
        unsafe { &*self.elements }
    }
}

impl<T> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.wait();
        // SAFETY: no copy is running, and none can start during this borrow.
        unsafe { &mut *self.elements }
    }
}

impl<T> Drop for Pinned<T> {
    fn drop(&mut self) {
        self.wait();
        if self.context.enter().is_ok() {
            // SAFETY: this owns the allocation, and no copy is running.
            let _ = unsafe { result::free_host(self.allocation.cast()) };
        }
    }
}

impl<T> fmt::Debug for Pinned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pinned [{}; {}]", std::any::type_name::<T>(), self.len())
    }
}

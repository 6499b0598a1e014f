//! cudarc's buffers, as slices.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use cudarc::driver::{CudaStream, DriverError, SyncOnDrop};

use crate::{Error, Slice};

/// Makes a queue's work on a buffer look to cudarc like work on the stream that owns the buffer.
///
/// cudarc's own events would not do: it keeps only a buffer's last reader, and none at all while
/// the buffer's `CudaContext` has made no stream.
#[derive(Debug)]
pub(crate) struct Loan<'a> {
    /// It borrows `home`, so it must be dropped first.
    _record: SyncOnDrop<'a>,
    home: Arc<CudaStream>,
    queue: &'a CudaStream,
}

impl<'a> Loan<'a> {
    /// # Safety
    ///
    /// `borrow` may keep its argument only in what it returns.
    pub(crate) unsafe fn new(
        home: Arc<CudaStream>,
        queue: &'a CudaStream,
        borrow: impl FnOnce(&'a CudaStream) -> (u64, SyncOnDrop<'a>),
    ) -> Result<(u64, Self), Error> {
        // SAFETY: the loan keeps the stream alive for longer than the record.
        let (address, record) = borrow(unsafe { &*Arc::as_ptr(&home) });
        let loan = Self { _record: record, home, queue };
        follow(queue, &loan.home)?;
        Ok((address, loan))
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Err(error) = follow(&self.home, self.queue) {
            // If this fails too, the card has failed, and runs nothing more.
            let _ = self.queue.synchronize();
            // It may be one that cudarc was keeping for the program's next call.
            self.home.context().record_err::<()>(Err(error));
        }
    }
}

fn follow(later: &CudaStream, earlier: &CudaStream) -> Result<(), DriverError> {
    if later.cu_stream() == earlier.cu_stream() { Ok(()) } else { later.join(earlier) }
}

/// A buffer of cudarc's that a queue may read. [`Queue::view`](crate::Queue::view) makes one.
#[derive(Debug)]
pub struct View<'a, T> {
    slice: &'a Slice<T>,
    _loan: Loan<'a>,
}

/// A buffer of cudarc's that a queue may write. [`Queue::view_mut`](crate::Queue::view_mut) makes one.
#[derive(Debug)]
pub struct ViewMut<'a, T> {
    slice: &'a mut Slice<T>,
    _loan: Loan<'a>,
}

impl<'a, T> View<'a, T> {
    pub(crate) fn new(slice: &'a Slice<T>, loan: Loan<'a>) -> Self {
        Self { slice, _loan: loan }
    }
}

impl<'a, T> ViewMut<'a, T> {
    pub(crate) fn new(slice: &'a mut Slice<T>, loan: Loan<'a>) -> Self {
        Self { slice, _loan: loan }
    }
}

impl<T> Deref for View<'_, T> {
    type Target = Slice<T>;

    fn deref(&self) -> &Slice<T> {
        self.slice
    }
}

impl<T> Deref for ViewMut<'_, T> {
    type Target = Slice<T>;

    fn deref(&self) -> &Slice<T> {
        self.slice
    }
}

impl<T> DerefMut for ViewMut<'_, T> {
    fn deref_mut(&mut self) -> &mut Slice<T> {
        self.slice
    }
}

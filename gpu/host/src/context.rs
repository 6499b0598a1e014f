//! A CUDA context, and which memory belongs to it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use cudarc::driver::sys::{self, CUdevice_attribute, CUpointer_attribute};
use cudarc::driver::{CudaContext, CudaStream, result};

use crate::{Error, Slice};

/// Until a process has opened a second context, no buffer can be in the wrong one.
static HAS_SEVERAL: AtomicBool = AtomicBool::new(false);

/// The stream of each module and queue, in any context. Those of other libraries are not waited for.
fn streams_in_use() -> MutexGuard<'static, Vec<Arc<CudaStream>>> {
    static STREAMS: Mutex<Vec<Arc<CudaStream>>> = Mutex::new(Vec::new());
    STREAMS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A stream that [`Context::finish`] waits for, until this is dropped.
pub struct StreamInUse(Arc<CudaStream>);

impl StreamInUse {
    pub fn new(stream: &Arc<CudaStream>) -> Self {
        streams_in_use().push(Arc::clone(stream));
        Self(Arc::clone(stream))
    }

    pub fn stream(&self) -> &Arc<CudaStream> {
        &self.0
    }
}

impl Drop for StreamInUse {
    fn drop(&mut self) {
        let mut streams = streams_in_use();
        if let Some(index) = streams.iter().position(|stream| Arc::ptr_eq(stream, &self.0)) {
            streams.swap_remove(index);
        }
    }
}

#[derive(Clone)]
pub struct Context(pub Arc<CudaContext>);

impl Context {
    pub fn new(context: Arc<CudaContext>) -> Self {
        static FIRST: OnceLock<usize> = OnceLock::new();
        let handle = context.cu_ctx().addr();
        if *FIRST.get_or_init(|| handle) != handle {
            // Whatever hands a buffer of this context to another thread also orders this store.
            HAS_SEVERAL.store(true, Ordering::Relaxed);
        }
        Self(context)
    }

    /// Directs this thread's calls of the driver here. cudarc's own function for that would take
    /// away any error that it is keeping for the program.
    pub fn enter(&self) -> Result<(), Error> {
        if result::ctx::get_current()? != Some(self.0.cu_ctx()) {
            // SAFETY: this keeps the context alive.
            unsafe { result::ctx::set_current(self.0.cu_ctx()) }?;
        }
        Ok(())
    }

    /// Enters, and waits for the work on a stream of this context.
    pub fn wait_for(&self, stream: &CudaStream) -> Result<(), Error> {
        self.enter()?;
        // SAFETY: the stream is borrowed.
        Ok(unsafe { result::stream::synchronize(stream.cu_stream()) }?)
    }

    /// Enters, and waits for the work on the default stream and on every queue.
    pub fn finish(&self) -> Result<(), Error> {
        // Dropping the last handle to a stream of another context would enter that one.
        let is_queue = |stream: &&Arc<CudaStream>| {
            *stream.context() == self.0 && !stream.cu_stream().is_null()
        };
        let queued = Vec::from_iter(streams_in_use().iter().filter(is_queue).cloned());
        queued.iter().try_for_each(|stream| self.wait_for(stream))?;
        self.wait_for(&self.0.default_stream())
    }

    pub fn limit(&self, attribute: CUdevice_attribute) -> Result<usize, Error> {
        // SAFETY: the device is that of a live context.
        Ok(unsafe { result::device::get_attribute(self.0.cu_device(), attribute) }? as usize)
    }

    pub fn check_owner<T>(&self, slice: &Slice<T>) -> Result<(), Error> {
        if slice.is_empty() || !HAS_SEVERAL.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.enter()?;
        let (mut card, mut context) = (0i32, 0usize);
        let mut values = [(&raw mut card).cast(), (&raw mut context).cast()];
        let mut names = [
            CUpointer_attribute::CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
            CUpointer_attribute::CU_POINTER_ATTRIBUTE_CONTEXT,
        ];
        // SAFETY: those attributes are an integer and a pointer.
        unsafe {
            sys::cuPointerGetAttributes(2, names.as_mut_ptr(), values.as_mut_ptr(), slice.address())
        }
        .result()?;
        // Memory from a card's pool has no context.
        let is_ours = [0, self.0.cu_ctx().addr()].contains(&context);
        if is_ours && card as usize == self.0.ordinal() { Ok(()) } else { Err(Error::OtherCard) }
    }

    /// Checks a copy between these elements on the card and so many on the host.
    pub fn check_transfer<T>(&self, host: usize, card: &Slice<T>) -> Result<(), Error> {
        if host != card.len() {
            return Err(Error::Lengths { host, card: card.len() });
        }
        self.check_owner(card)
    }

    /// Checks a copy within the card.
    pub fn check_copy<T>(&self, from: &Slice<T>, to: &Slice<T>) -> Result<(), Error> {
        if from.len() != to.len() {
            return Err(Error::CopyLengths { from: from.len(), to: to.len() });
        }
        self.check_owner(from).and_then(|()| self.check_owner(to))
    }
}

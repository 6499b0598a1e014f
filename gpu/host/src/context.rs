//! A CUDA context, and which memory belongs to it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use cudarc::driver::sys::{self, CUdevice_attribute, CUpointer_attribute};
use cudarc::driver::{CudaContext, result};

use crate::{Error, Slice};

/// Until a process has opened a second context, no buffer can be in the wrong one.
static HAS_SEVERAL: AtomicBool = AtomicBool::new(false);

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

    /// Enters, and waits for all the work on every stream.
    pub fn finish(&self) -> Result<(), Error> {
        self.enter()?;
        Ok(result::ctx::synchronize()?)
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

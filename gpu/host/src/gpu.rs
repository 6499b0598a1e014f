//! Finds a card, and moves data to and from it.

use std::fmt;
use std::sync::Arc;

use cudarc::driver::{CudaContext, result, sys};
use gentype::kernel::Element;

use crate::context::Context;
use crate::{Buffer, Error, Module, Pinned, Slice};

/// One card, in one CUDA context. A clone is another handle to it.
///
/// A copy starts once the default stream and every queue have finished, and returns when it is done.
/// For copies that do not wait, see [`Queue`](crate::Queue).
#[derive(Clone)]
pub struct Gpu {
    pub(crate) context: Context,
    name: Arc<str>,
}

impl Gpu {
    /// Opens the first card, in its primary context, which other CUDA libraries use too.
    ///
    /// # Errors
    ///
    /// If there is no driver or no card, or either is too old.
    pub fn new() -> Result<Self, Error> {
        Self::with_index(0)
    }

    /// Opens the card with this index, as CUDA counts them.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_index(index: usize) -> Result<Self, Error> {
        let count = Self::count()?;
        if index >= count {
            return Err(Error::NoCard { index, count });
        }
        Self::from_context(CudaContext::new(index)?)
    }

    /// Uses a context that the program has from cudarc.
    ///
    /// # Errors
    ///
    /// If the driver or the card is too old.
    pub fn from_context(context: Arc<CudaContext>) -> Result<Self, Error> {
        Self::count()?;
        let (name, (major, minor)) = (context.name()?, context.compute_capability()?);
        if major < 8 {
            return Err(Error::OldCard { name, capability: [major as u32, minor as u32] });
        }
        Ok(Self { context: Context::new(context), name: name.into() })
    }

    /// Its context, for use with cudarc.
    #[must_use]
    pub fn context(&self) -> &Arc<CudaContext> {
        &self.context.0
    }

    /// The number of cards.
    ///
    /// # Errors
    ///
    /// If there is no driver, or it is too old.
    pub fn count() -> Result<usize, Error> {
        crate::driver::card_count()
    }

    /// The card's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Has the driver compile what [`include_ptx!`](crate::include_ptx) gives for this card.
    ///
    /// # Errors
    ///
    /// If the driver does not accept the text.
    pub fn load(&self, ptx: &str) -> Result<Module, Error> {
        Module::new(self, ptx)
    }

    /// Sets the size of each item's stack, which is 1 KiB at first.
    ///
    /// The driver makes room by itself, unless a kernel recurses or calls through a pointer.
    ///
    /// # Errors
    ///
    /// If the card cannot give that much to all the items that it runs at once.
    pub fn set_stack_bytes(&self, bytes: usize) -> Result<(), Error> {
        self.context.enter()?;
        Ok(result::ctx::set_limit(sys::CUlimit::CU_LIMIT_STACK_SIZE, bytes)?)
    }

    /// A buffer of `length` elements whose bits are all zero.
    ///
    /// # Errors
    ///
    /// If the card is out of memory.
    pub fn zeroed<T: Element>(&self, length: usize) -> Result<Buffer<T>, Error> {
        let buffer = Buffer::allocate(self, length)?;
        // SAFETY: the buffer has that many bytes.
        unsafe { result::memset_d8_sync(buffer.address(), 0, length * size_of::<T>()) }?;
        self.context.finish()?;
        Ok(buffer)
    }

    /// Host memory for `length` elements whose bits are all zero, which a queue can copy to and from.
    ///
    /// # Errors
    ///
    /// If the host cannot pin that much.
    pub fn pinned<T: Element>(&self, length: usize) -> Result<Pinned<T>, Error> {
        Pinned::zeroed(&self.context, length)
    }

    /// A buffer with a copy of these elements.
    ///
    /// # Errors
    ///
    /// If the card is out of memory.
    pub fn upload<T: Element>(&self, elements: &[T]) -> Result<Buffer<T>, Error> {
        let mut buffer = Buffer::allocate(self, elements.len())?;
        self.write(elements, &mut buffer)?;
        Ok(buffer)
    }

    /// A copy of these elements on the host.
    ///
    /// # Errors
    ///
    /// If they are on another card.
    pub fn download<T: Element>(&self, from: &Slice<T>) -> Result<Vec<T>, Error> {
        // SAFETY: any bits are an element.
        let mut elements = vec![unsafe { std::mem::zeroed() }; from.len()];
        self.read(from, &mut elements)?;
        Ok(elements)
    }

    /// Copies from the host to the card.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or `to` is on another card. Nothing is written then.
    pub fn write<T: Element>(&self, from: &[T], to: &mut Slice<T>) -> Result<(), Error> {
        self.context.check_transfer(from.len(), to)?;
        self.context.finish()?;
        // SAFETY: the lengths are equal, and `to` is borrowed exclusively.
        unsafe { result::memcpy_htod_sync(to.address(), from) }?;
        self.context.finish()
    }

    /// Copies from the card to the host.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or `from` is on another card. Nothing is written then.
    pub fn read<T: Element>(&self, from: &Slice<T>, to: &mut [T]) -> Result<(), Error> {
        self.context.check_transfer(to.len(), from)?;
        self.context.finish()?;
        // SAFETY: the lengths are equal, and any bits are an element.
        Ok(unsafe { result::memcpy_dtoh_sync(to, from.address()) }?)
    }

    /// Copies within the card.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or either side is on another card. Nothing is written then.
    pub fn copy<T: Element>(&self, from: &Slice<T>, to: &mut Slice<T>) -> Result<(), Error> {
        self.context.check_copy(from, to)?;
        self.context.finish()?;
        // SAFETY: the lengths are equal, and `to` is borrowed exclusively.
        unsafe { result::memcpy_dtod_sync(to.address(), from.address(), from.bytes()) }?;
        self.context.finish()
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu")
            .field("index", &self.context().ordinal())
            .field("name", &self.name)
            .finish()
    }
}

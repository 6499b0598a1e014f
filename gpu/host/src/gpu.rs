//! Finds a card, and moves data to and from it.

use std::fmt;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUdevice_attribute, CUresult};
use cudarc::driver::{CudaContext, DriverError, result};
use gentype::kernel::Element;

use crate::{Buffer, Error, Module, Slice};

/// One card. A clone is another handle to it.
///
/// Every call returns once the card has finished. The CUDA context is the card's primary one, which
/// other CUDA libraries in the process use too.
#[derive(Clone)]
pub struct Gpu {
    context: Arc<CudaContext>,
    name: Arc<str>,
}

impl Gpu {
    /// Opens the first card.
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
        let context = CudaContext::new(index).map_err(Error::driver)?;
        let name = context.name().map_err(Error::driver)?;
        let (major, minor) = context.compute_capability().map_err(Error::driver)?;
        if major < 8 {
            return Err(Error::OldCard { name, capability: [major as u32, minor as u32] });
        }
        Ok(Self { context, name: name.into() })
    }

    /// The number of cards.
    ///
    /// # Errors
    ///
    /// If there is no driver, or it is too old.
    pub fn count() -> Result<usize, Error> {
        // SAFETY: this loads a library by the name of NVIDIA's, which is safe to load.
        if !unsafe { sys::is_culib_present() } {
            return Err(Error::NoDriver);
        }
        match result::init() {
            Err(DriverError(CUresult::CUDA_ERROR_STUB_LIBRARY)) => return Err(Error::NoDriver),
            Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE)) => return Ok(0),
            other => other.map_err(Error::driver)?,
        }
        let mut version = 0;
        // SAFETY: it writes one integer.
        unsafe { sys::cuDriverGetVersion(&raw mut version) }.result().map_err(Error::driver)?;
        match version as u32 {
            old @ ..12_000 => Err(Error::OldDriver { version: [old / 1000, old % 1000 / 10] }),
            _ => Ok(result::device::get_count().map_err(Error::driver)? as usize),
        }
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
        self.enter()?;
        result::ctx::set_limit(sys::CUlimit::CU_LIMIT_STACK_SIZE, bytes).map_err(Error::driver)
    }

    /// A buffer of `length` elements whose bits are all zero.
    ///
    /// # Errors
    ///
    /// If the card is out of memory.
    pub fn zeroed<T: Element>(&self, length: usize) -> Result<Buffer<T>, Error> {
        let buffer = Buffer::allocate(self, length)?;
        // SAFETY: the buffer has that many bytes.
        unsafe { result::memset_d8_sync(buffer.address(), 0, length * size_of::<T>()) }
            .and_then(|()| result::ctx::synchronize())
            .map_err(Error::driver)?;
        Ok(buffer)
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
        self.check_transfer(from, to)?;
        // SAFETY: the lengths are equal, and `to` is borrowed exclusively.
        unsafe { result::memcpy_htod_sync(to.address(), from) }
            .and_then(|()| result::ctx::synchronize())
            .map_err(Error::driver)
    }

    /// Copies from the card to the host.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or `from` is on another card. Nothing is written then.
    pub fn read<T: Element>(&self, from: &Slice<T>, to: &mut [T]) -> Result<(), Error> {
        self.check_transfer(to, from)?;
        // SAFETY: the lengths are equal, and any bits are an element.
        unsafe { result::memcpy_dtoh_sync(to, from.address()) }.map_err(Error::driver)
    }

    fn check_transfer<T>(&self, host: &[T], card: &Slice<T>) -> Result<(), Error> {
        if host.len() != card.len() {
            return Err(Error::Lengths { host: host.len(), card: card.len() });
        }
        self.check_owner(card)
    }

    /// Also [enters](Self::enter) the card.
    pub(crate) fn check_owner<T>(&self, slice: &Slice<T>) -> Result<(), Error> {
        self.enter()?;
        if slice.is_empty() {
            return Ok(());
        }
        let mut owner = 0i32;
        let attribute = sys::CUpointer_attribute::CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
        // SAFETY: that attribute is one integer.
        unsafe { sys::cuPointerGetAttribute((&raw mut owner).cast(), attribute, slice.address()) }
            .result()
            .map_err(Error::driver)?;
        if owner as usize == self.context.ordinal() { Ok(()) } else { Err(Error::OtherCard) }
    }

    /// Directs this thread's calls of the driver to this card.
    pub(crate) fn enter(&self) -> Result<(), Error> {
        self.context.bind_to_thread().map_err(Error::driver)
    }

    pub(crate) fn limit(&self, attribute: CUdevice_attribute) -> Result<usize, Error> {
        Ok(self.context.attribute(attribute).map_err(Error::driver)? as usize)
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu")
            .field("index", &self.context.ordinal())
            .field("name", &self.name)
            .finish()
    }
}

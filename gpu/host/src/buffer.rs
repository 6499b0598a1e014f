//! Elements in a card's memory.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, Deref, DerefMut, Index, IndexMut, RangeBounds};
use std::ptr::{slice_from_raw_parts_mut, without_provenance_mut};

use cudarc::driver::sys::CUresult;
use cudarc::driver::{DriverError, result};
use gentype::kernel::Element;

use crate::{Error, Gpu};

/// What the driver aligns each allocation to.
const ALIGNMENT: usize = 256;

/// Elements that a card holds until this is dropped. It is to [`Slice`] as `Box<[T]>` is to `[T]`.
///
/// [`Gpu::upload`] and [`Gpu::zeroed`] make one. Dropping it waits for the card, since a queue may
/// still be using it.
pub struct Buffer<T> {
    gpu: Gpu,
    address: u64,
    length: usize,
    elements: PhantomData<T>,
}

impl<T: Element> Buffer<T> {
    /// The caller fills it. The card has been entered on return.
    pub(crate) fn allocate(gpu: &Gpu, length: usize) -> Result<Self, Error> {
        const {
            assert!(align_of::<T>() <= ALIGNMENT, "a GPU aligns its buffers to at most 256 bytes");
            T::CHECK_LAYOUT
        };
        gpu.context.enter()?;
        let bytes = length.saturating_mul(size_of::<T>());
        let out_of_memory = || match result::mem_get_info() {
            Ok((free, _)) => Error::OutOfMemory { bytes, free },
            Err(error) => error.into(),
        };
        if bytes > isize::MAX as usize {
            return Err(out_of_memory());
        }
        // SAFETY: this only allocates. Even an empty buffer gets an address, as a reference needs.
        match unsafe { result::malloc_sync(bytes.max(1)) } {
            Ok(address) => Ok(Self { gpu: gpu.clone(), address, length, elements: PhantomData }),
            Err(DriverError(CUresult::CUDA_ERROR_OUT_OF_MEMORY)) => Err(out_of_memory()),
            Err(error) => Err(error.into()),
        }
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // A card that has failed frees nothing, and there is no one to tell.
        if self.gpu.context.finish().is_ok() {
            // SAFETY: this owns the allocation, and all the work that was given it has ended.
            let _ = unsafe { result::free_sync(self.address) };
        }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = Slice<T>;

    fn deref(&self) -> &Slice<T> {
        // SAFETY: see `Slice::pointer`.
        unsafe { &*Slice::pointer(self.address, self.length) }
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut Slice<T> {
        // SAFETY: see `Slice::pointer`.
        unsafe { &mut *Slice::pointer(self.address, self.length) }
    }
}

/// Some elements of a [`Buffer`]: what `launch_on` takes where `launch` takes `[T]`.
///
/// A range indexes it as it does a slice, and panics likewise. The host cannot reach one element.
#[repr(transparent)]
pub struct Slice<T> {
    element: PhantomData<T>,
    /// A reference to this has room for the card's address and the length, and points to no byte.
    places: [()],
}

impl<T> Slice<T> {
    /// The result is valid as a reference, since it has no size and no buffer has the address 0.
    fn pointer(address: u64, length: usize) -> *mut Self {
        slice_from_raw_parts_mut(without_provenance_mut::<()>(address as usize), length)
            as *mut Self
    }

    /// Elements that another CUDA library holds. For cudarc's, use [`Queue::view`](crate::Queue::view).
    ///
    /// # Safety
    ///
    /// There must be `length` elements at `address`, in the context of the [`Gpu`] that they are
    /// used with. They must stay there, unchanged, until all the work that is given them has ended.
    ///
    /// # Panics
    ///
    /// If the address is not aligned for `T`.
    #[must_use]
    #[track_caller]
    pub unsafe fn from_raw_parts<'a>(address: u64, length: usize) -> &'a Self {
        // SAFETY: see `pointer`.
        unsafe { &*Self::foreign(address, length) }
    }

    /// The same as [`from_raw_parts`](Self::from_raw_parts), for elements that may be written.
    ///
    /// # Safety
    ///
    /// As for that function, and nothing else may use the elements meanwhile.
    #[must_use]
    #[track_caller]
    pub unsafe fn from_raw_parts_mut<'a>(address: u64, length: usize) -> &'a mut Self {
        // SAFETY: see `pointer`.
        unsafe { &mut *Self::foreign(address, length) }
    }

    /// Other libraries give an empty buffer the address 0, which no reference may have.
    #[track_caller]
    fn foreign(address: u64, length: usize) -> *mut Self {
        let alignment = align_of::<T>() as u64;
        let address = if length == 0 || size_of::<T>() == 0 { alignment } else { address };
        assert!(
            address != 0 && address.is_multiple_of(alignment),
            "the address {address:#x} is null, or not aligned to {alignment} bytes"
        );
        Self::pointer(address, length)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }

    /// The number of elements.
    #[must_use]
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there are no elements.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The first element's address on the card, for other CUDA libraries.
    #[must_use]
    pub fn address(&self) -> u64 {
        self.places.as_ptr().addr() as u64
    }

    /// The elements before `middle`, and the rest.
    ///
    /// # Panics
    ///
    /// If `middle` is past the end.
    #[track_caller]
    pub fn split_at_mut(&mut self, middle: usize) -> (&mut Self, &mut Self) {
        // SAFETY: see `pointer`. The parts do not overlap.
        unsafe { (&mut *self.part(..middle), &mut *self.part(middle..)) }
    }

    #[track_caller]
    fn part(&self, range: impl RangeBounds<usize>) -> *mut Self {
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        let length = self.places[(start, end)].len();
        let skipped = self.len() - self.places[(start, Bound::Unbounded)].len();
        Self::pointer(self.address() + (skipped * size_of::<T>()) as u64, length)
    }
}

impl<T, R: RangeBounds<usize>> Index<R> for Slice<T> {
    type Output = Self;

    fn index(&self, range: R) -> &Self {
        // SAFETY: see `pointer`.
        unsafe { &*self.part(range) }
    }
}

impl<T, R: RangeBounds<usize>> IndexMut<R> for Slice<T> {
    fn index_mut(&mut self, range: R) -> &mut Self {
        // SAFETY: see `pointer`.
        unsafe { &mut *self.part(range) }
    }
}

impl<T> fmt::Debug for Slice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}; {}] at {:#x}", std::any::type_name::<T>(), self.len(), self.address())
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

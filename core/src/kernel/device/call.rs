//! A checked launch, ready for a GPU.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;
use std::vec::Vec;

use super::{LocalMemory, Plan, USUAL_ITEMS, USUAL_LENGTH, words};
use crate::kernel::range::Geometry;
use crate::kernel::{Grid, LaunchError};

/// Kernels that are loaded on a GPU: what a kernel's `launch_on` takes.
///
/// # Safety
///
/// Only `gentype_gpu::Module` and `gentype_gpu::Queue` may implement it. What it needs of an implementation is not stable.
pub unsafe trait Device {
    /// Elements in the card's memory.
    type Slice<T>: ?Sized;

    /// Why a launch failed.
    type Error: From<LaunchError>;

    /// The address of the first element, and the number of them.
    #[doc(hidden)]
    fn locate<T>(&self, slice: &Self::Slice<T>) -> Result<(u64, usize), Self::Error>;

    /// # Safety
    ///
    /// As for `launch_on`, and the call's buffers must still be borrowed.
    #[doc(hidden)]
    unsafe fn run(&self, call: Call) -> Result<(), Self::Error>;
}

/// Whether two functions are the same instance of a generic one.
pub fn is_instance<A, B>(_: A, _: B) -> bool {
    typeid::of::<A>() == typeid::of::<B>()
}

/// One instance of a kernel, as the host's build knows it.
#[derive(Clone, Copy)]
pub struct Instance {
    pub general_entry: &'static str,
    pub usual_entry: &'static str,
    /// The name of its `Description`.
    pub description: &'static str,
    pub signature: u64,
}

/// How much of a buffer an item gets.
#[derive(Clone, Copy)]
pub enum Share {
    Whole,
    Element,
    ItemChunk,
    GroupChunk,
}

#[derive(Clone, Copy)]
struct Argument {
    first_word: usize,
    word_count: usize,
    is_buffer: bool,
}

pub struct Call {
    pub kernel: &'static str,
    /// There is none if the kernel's `instances` do not list the one at hand.
    pub instance: Option<Instance>,
    arguments: Vec<Argument>,
    words: Vec<MaybeUninit<u64>>,
    longest_buffer: usize,
    required: Option<[usize; 3]>,
    geometry: Geometry,
}

impl Call {
    pub fn new(
        kernel: &'static str,
        instance: Option<Instance>,
        grid: Grid,
        required: Option<[usize; 3]>,
    ) -> Result<Self, LaunchError> {
        let geometry = grid.check(required).map_err(|fault| LaunchError::refused(kernel, fault))?;
        let (arguments, words) = (Vec::with_capacity(16), Vec::with_capacity(32));
        Ok(Self { kernel, instance, arguments, words, longest_buffer: 0, required, geometry })
    }

    #[must_use]
    pub fn global_size(&self) -> [usize; 3] {
        self.geometry.global
    }

    #[must_use]
    pub fn local_size(&self) -> [usize; 3] {
        self.geometry.local
    }

    #[must_use]
    pub fn plan(&self, first_group: [usize; 3]) -> Plan {
        Plan { geometry: self.geometry, first_group }
    }

    /// Whether the usual entry takes a launch with this plan, whose groups have this size.
    #[must_use]
    pub fn is_usual(&self, plan: &Plan, size: [usize; 3], dimensions: usize) -> bool {
        Plan::usual_size(self.required, dimensions) == Some(size)
            && plan.as_usual(size) == *plan
            && (..=USUAL_ITEMS).contains(&self.geometry.item_count)
            && self.longest_buffer <= USUAL_LENGTH
    }

    fn add(&mut self, word_count: usize, is_buffer: bool) -> &mut [MaybeUninit<u64>] {
        let first_word = self.words.len();
        self.arguments.push(Argument { first_word, word_count, is_buffer });
        self.words.resize(first_word + word_count, MaybeUninit::new(0));
        &mut self.words[first_word..]
    }

    /// Passes a value's bytes. The entry would not have compiled if they held a pointer.
    pub fn value<T: ?Sized>(&mut self, value: &T) {
        let bytes = size_of_val(value);
        let place = self.add(words(bytes), false).as_mut_ptr();
        // SAFETY: both have that many bytes, and the words may hold uninitialised ones.
        unsafe { copy_nonoverlapping((&raw const *value).cast::<u8>(), place.cast(), bytes) };
    }

    /// Passes a buffer's address, and the number of elements in a share of it.
    pub fn buffer(
        &mut self,
        name: &'static str,
        share: Share,
        (address, length): (u64, usize),
    ) -> Result<(), LaunchError> {
        let size = match share {
            Share::Whole => Ok(length),
            Share::Element => self.geometry.one_for_each_item(name, length),
            Share::ItemChunk => self.geometry.chunk_of_item(name, length),
            Share::GroupChunk => self.geometry.chunk_of_group(name, length),
        };
        let size = size.map_err(|fault| LaunchError::refused(self.kernel, fault))?;
        self.longest_buffer = self.longest_buffer.max(length);
        // A usual entry reads only the low half of the size, which comes first.
        self.add(2, true).copy_from_slice(&[address, size as u64].map(MaybeUninit::new));
        Ok(())
    }

    /// A pointer to each of the entry's arguments, for as long as this and the plan stay unchanged.
    #[must_use]
    pub fn pointers(&self, plan: &Plan) -> Vec<*mut c_void> {
        let mut pointers = Vec::with_capacity(1 + 2 * self.arguments.len());
        pointers.push((&raw const *plan).cast_mut().cast());
        for &Argument { first_word, is_buffer, .. } in &self.arguments {
            let places = first_word..=first_word + usize::from(is_buffer);
            pointers.extend(places.map(|at| self.words[at..].as_ptr().cast_mut().cast()));
        }
        pointers
    }

    /// All that decides how much local memory a group of this size needs. There is no telling if
    /// that includes a buffer, or padding.
    ///
    /// # Safety
    ///
    /// `local_memory` must describe an entry that takes these arguments.
    #[must_use]
    pub unsafe fn inputs_of(
        &self,
        local_memory: LocalMemory,
        size: [usize; 3],
    ) -> Option<Vec<u64>> {
        if local_memory.reads_padding != 0 {
            return None;
        }
        let mut inputs = Vec::new();
        if local_memory.reads_sizes != 0 {
            let Geometry { dimensions, global, local, offset, .. } = self.geometry;
            let sizes = [size, global, local, offset, [dimensions; 3]];
            inputs.extend(sizes.as_flattened().iter().map(|&size| size as u64));
        }
        for (index, argument) in self.arguments.iter().enumerate() {
            match (local_memory.reads(index), argument.is_buffer) {
                (false, _) => {}
                (true, true) => return None,
                (true, false) => {
                    let words = &self.words[argument.first_word..][..argument.word_count];
                    // SAFETY: the value has no padding, and the rest of its last word is zeros.
                    inputs.extend(words.iter().map(|word| unsafe { word.assume_init() }));
                }
            }
        }
        Some(inputs)
    }
}

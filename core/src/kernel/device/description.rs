//! What a module says of each kernel, so that the host can check its own idea of it.

use core::marker::PhantomData;

use super::Plan;
use crate::kernel::Element;

/// A constant of the module. Any bits are valid, since the host reads it from the card.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Description {
    pub signature: u64,
    /// How many dimensions the kernel asks about, and its usual entry therefore expects.
    pub dimensions: usize,
    pub local_memory: LocalMemory,
}

/// What the size of a kernel's local memory depends on.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LocalMemory {
    pub array_count: u32,
    /// Not zero if a length asks for a size of the range or of the group.
    pub reads_sizes: u16,
    /// Not zero if a length reads a parameter that has padding, whose bytes cannot be compared.
    pub reads_padding: u16,
    /// A bit for each parameter that a length reads. The last bit stands for all the later ones.
    pub parameters_read: u64,
}

impl LocalMemory {
    #[must_use]
    pub fn reads(&self, parameter: usize) -> bool {
        self.parameters_read >> parameter.min(63) & 1 == 1
    }
}

const fn hash(numbers: &[u64], mut hash: u64) -> u64 {
    let mut rest = numbers;
    while let [number, later @ ..] = rest {
        hash = (hash.rotate_left(23) ^ *number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        rest = later;
    }
    hash
}

/// A hash of a type's size and alignment, and of the names, offsets and layouts of its `parts`.
pub const fn layout<T>(parts: &[u64]) -> u64 {
    hash(parts, hash(&[size_of::<T>() as u64, align_of::<T>() as u64], 1))
}

/// Has the constants of an element, and their defaults for any other type.
pub struct Parameter<T: ?Sized>(PhantomData<T>);

impl<T: Element> Parameter<T> {
    pub const __LAYOUT: u64 = T::__LAYOUT;
    pub const __HAS_PADDING: bool = T::__HAS_PADDING;
}

/// Rust turns to this where the inherent constants do not apply.
pub trait NoElement {
    const __LAYOUT: u64 = 0;
    const __HAS_PADDING: bool = false;
}

impl<T: ?Sized> NoElement for Parameter<T> {}

/// A hash of what the same source may make differ between the host's build and the GPU's.
pub const fn signature(layouts: &[u64], required: Option<[usize; 3]>) -> u64 {
    let [x, y, z] = if let Some(size) = required { size } else { [0; 3] };
    hash(layouts, hash(&[x as u64, y as u64, z as u64], 1))
}

/// How many words a value of so many bytes is passed in. PTX has no parameter without a size.
pub const fn words(bytes: usize) -> usize {
    bytes / 8 + 1
}

pub const fn check_parameter_words(words: usize) {
    assert!(
        size_of::<Plan>() + 8 * words <= 4096,
        "a GPU takes at most 3,900 bytes of parameters; pass a large one as a buffer, `&[T]`"
    );
}

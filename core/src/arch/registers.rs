//! Moves values in and out of a target's SIMD register types. None of this needs a processor feature.

use core::ptr::copy_nonoverlapping;

use crate::Primitive;
use crate::types::layout::zeroed;

/// A SIMD register type.
///
/// # Safety
///
/// The type must have no padding and no invalid bit pattern.
pub unsafe trait Register: Copy {}

/// How many registers a value fills. A smaller value fills part of one.
pub const fn piece_count<R: Register, V: Primitive>() -> usize {
    size_of::<V>().div_ceil(size_of::<R>())
}

/// One register's worth of a value, with zeros after a value that is smaller.
#[inline(always)]
pub fn piece<R: Register, V: Primitive>(value: &V, index: usize) -> R {
    assert!(index < const { piece_count::<R, V>() });
    let source = (&raw const *value).cast::<R>();
    // SAFETY: both sizes are powers of two, so a value at least as large as a register is a whole
    // number of them and aligned as they are, and `index` is in range. A smaller one is copied by
    // its own size. All of `V` is initialised, and any bits make a valid `R`.
    unsafe {
        if const { size_of::<V>() >= size_of::<R>() } {
            // Given a copy of bytes instead, LLVM may hold the value as one huge integer.
            source.add(index).read()
        } else {
            let mut register: R = core::mem::zeroed();
            copy_nonoverlapping(source.cast::<u8>(), (&raw mut register).cast(), size_of::<V>());
            register
        }
    }
}

/// The run of `bytes` bytes that has this index in a value, with zeros after it.
#[inline(always)]
pub fn part<R: Register, V: Primitive>(value: &V, index: usize, bytes: usize) -> R {
    assert!(bytes <= size_of::<R>() && index < size_of::<V>() / bytes);
    // SAFETY: the run lies within the value, and fits the register. Any bits make a valid `R`.
    unsafe {
        let mut register: R = core::mem::zeroed();
        let source = (&raw const *value).cast::<u8>().add(index * bytes);
        copy_nonoverlapping(source, (&raw mut register).cast(), bytes);
        register
    }
}

/// The value whose pieces are given by `register`. The inverse of [`piece`].
#[inline(always)]
pub fn assemble<R: Register, V: Primitive>(mut register: impl FnMut(usize) -> R) -> V {
    let mut value: V = zeroed();
    let target = (&raw mut value).cast::<R>();
    let mut index = 0;
    while index < const { piece_count::<R, V>() } {
        let register = register(index);
        // SAFETY: as in `piece`, with the two types' roles exchanged.
        unsafe {
            if const { size_of::<V>() >= size_of::<R>() } {
                // `write` keeps the register's type in LLVM's eyes, and a vector of this size is
                // aligned to its size.
                target.add(index).write(register);
            } else {
                copy_nonoverlapping(
                    (&raw const register).cast(),
                    target.cast::<u8>(),
                    size_of::<V>(),
                );
            }
        }
        index += 1;
    }
    value
}

/// The same bits as another register type of their size.
#[inline(always)]
pub fn recast<A: Register, B: Register>(register: A) -> B {
    assert!(size_of::<A>() == size_of::<B>());
    // SAFETY: the sizes are equal, all of `A` is initialised, and any bits make a valid `B`.
    unsafe { core::mem::transmute_copy(&register) }
}

/// Copies a value as registers of type `R`, of which it must fill at least one.
///
/// # Safety
///
/// The pointers must be valid for a `V`, but need not be aligned.
#[inline(always)]
pub const unsafe fn copy_as<R: Register, V: Primitive>(from: *const V, to: *mut V) {
    /// Unlike `read_unaligned`, this shows LLVM the register's type.
    #[repr(C, packed)]
    struct Unaligned<R>(R);

    let (from, to) = (from.cast::<Unaligned<R>>(), to.cast::<Unaligned<R>>());
    let mut index = 0;
    while index < const { size_of::<V>() / size_of::<R>() } {
        // SAFETY: the register lies within the value, and any bits make a valid one of either type.
        unsafe { (*to.add(index)).0 = (*from.add(index)).0 };
        index += 1;
    }
}

//! Moves values in and out of the SIMD register types. None of this needs a processor feature.

use core::arch::x86_64::{
    __m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i,
};
use core::ptr::copy_nonoverlapping;

use crate::Primitive;
use crate::types::lane::{Kind, Lane};
use crate::types::layout::zeroed;

/// A SIMD register type.
///
/// # Safety
///
/// The type must have no padding and no invalid bit pattern.
pub unsafe trait Register: Copy {}

macro_rules! registers {
    ($($register:ty),*) => {$(
        // SAFETY: these are plain vectors of numbers.
        unsafe impl Register for $register {}
    )*};
}

registers!(__m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i);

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
    // number of them, and `index` is in range. A smaller one is copied by its own size. All of `V`
    // is initialised, and any bits make a valid `R`.
    unsafe {
        if const { size_of::<V>() >= size_of::<R>() } {
            source.add(index).read_unaligned()
        } else {
            let mut register: R = core::mem::zeroed();
            copy_nonoverlapping(source.cast::<u8>(), (&raw mut register).cast(), size_of::<V>());
            register
        }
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

/// Returns its argument, by way of a register type of the same size.
///
/// LLVM then sees one vector rather than loose lanes. Otherwise it may vectorise the caller's loop
/// across its iterations, with a shuffle for every lane.
#[inline(always)]
pub fn in_registers<V: Primitive>(value: V) -> V {
    if const { size_of::<V>() < 16 } {
        value
    } else if const { matches!(V::Elem::KIND, Kind::Float) } {
        by_size::<__m128, __m256, __m512, V>(value)
    } else if const { matches!(V::Elem::KIND, Kind::Double) } {
        by_size::<__m128d, __m256d, __m512d, V>(value)
    } else {
        by_size::<__m128i, __m256i, __m512i, V>(value)
    }
}

#[inline(always)]
fn by_size<Small: Register, Medium: Register, Large: Register, V: Primitive>(value: V) -> V {
    if const { size_of::<V>() == size_of::<Small>() } {
        through::<Small, V>(value)
    } else if const { size_of::<V>() == size_of::<Medium>() } {
        through::<Medium, V>(value)
    } else {
        through::<Large, V>(value)
    }
}

#[inline(always)]
fn through<R: Register, V: Primitive>(value: V) -> V {
    assemble(
        #[inline(always)]
        |index| piece::<R, V>(&value, index),
    )
}

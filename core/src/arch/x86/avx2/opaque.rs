//! Hiding where a vector's registers come from.

use core::arch::asm;
use core::arch::x86_64::{__m256, __m256d, __m256i};

use crate::Primitive;
use crate::arch::registers::{assemble, piece};
use crate::types::lane::{Kind, Lane};

/// Returns its argument, in a way that LLVM cannot see through. It costs no instruction.
#[inline]
#[target_feature(enable = "avx2")]
pub fn opaque<V: Primitive>(vector: V) -> V {
    macro_rules! as_registers {
        ($register:ty) => {
            assemble(|index| {
                let mut register: $register = piece(&vector, index);
                // SAFETY: there is no instruction.
                unsafe { asm!("/* {} */", inout(ymm_reg) register, options(pure, nomem, nostack, preserves_flags)) };
                register
            })
        };
    }
    if const { V::LANE_BITS == 32 } {
        as_registers!(__m256)
    } else if const { V::Elem::LANE_KIND.is(Kind::Double) } {
        as_registers!(__m256d)
    } else {
        as_registers!(__m256i)
    }
}

//! Saturating, halving and ordering integer vectors.

use core::arch::aarch64::*;

use crate::Primitive;
use crate::arch::IntegerOperation::{self, *};
use crate::arch::registers::{assemble, piece};
use crate::types::UChar16;
use crate::types::lane::Kind::{self, Char, Int, Long, Short, UChar, UInt, ULong, UShort};
use crate::types::lane::Lane;

#[inline(always)]
pub fn integers<V: Primitive>(operation: IntegerOperation, a: V, b: V) -> Option<V> {
    let first = instruction(operation, V::Elem::LANE_KIND, piece(&a, 0), piece(&b, 0))?;
    Some(assemble(
        #[inline(always)]
        |at| {
            instruction(operation, V::Elem::LANE_KIND, piece(&a, at), piece(&b, at))
                .unwrap_or(first)
        },
    ))
}

/// Whether there is one depends only on the operation and the kind.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn instruction(
    operation: IntegerOperation,
    kind: Kind,
    a: uint8x16_t,
    b: uint8x16_t,
) -> Option<uint8x16_t> {
    let (a, b): (UChar16, UChar16) = (assemble(|_| a), assemble(|_| b));
    macro_rules! table {
        ($($operation:ident $operands:tt: $($kind:ident $intrinsic:ident),*;)*) => {
            match (operation, kind) {
                $($(($operation, $kind) => table!(@call $intrinsic $operands),)*)*
                _ => return None,
            }
        };
        (@call $intrinsic:ident($($operand:ident),*)) => {
            // SAFETY: this module is compiled only for targets with NEON.
            assemble(#[inline(always)] |_| unsafe { $intrinsic($(piece(&$operand, 0)),*) })
        };
    }
    let result: UChar16 = table! {
        Abs(a): Char vabsq_s8, Short vabsq_s16, Int vabsq_s32, Long vabsq_s64;
        AbsDiff(a, b): Char vabdq_s8, Short vabdq_s16, Int vabdq_s32,
            UChar vabdq_u8, UShort vabdq_u16, UInt vabdq_u32;
        AddSat(a, b): Char vqaddq_s8, Short vqaddq_s16, Int vqaddq_s32, Long vqaddq_s64,
            UChar vqaddq_u8, UShort vqaddq_u16, UInt vqaddq_u32, ULong vqaddq_u64;
        SubSat(a, b): Char vqsubq_s8, Short vqsubq_s16, Int vqsubq_s32, Long vqsubq_s64,
            UChar vqsubq_u8, UShort vqsubq_u16, UInt vqsubq_u32, ULong vqsubq_u64;
        Hadd(a, b): Char vhaddq_s8, Short vhaddq_s16, Int vhaddq_s32,
            UChar vhaddq_u8, UShort vhaddq_u16, UInt vhaddq_u32;
        Rhadd(a, b): Char vrhaddq_s8, Short vrhaddq_s16, Int vrhaddq_s32,
            UChar vrhaddq_u8, UShort vrhaddq_u16, UInt vrhaddq_u32;
        Min(a, b): Char vminq_s8, Short vminq_s16, Int vminq_s32,
            UChar vminq_u8, UShort vminq_u16, UInt vminq_u32;
        Max(a, b): Char vmaxq_s8, Short vmaxq_s16, Int vmaxq_s32,
            UChar vmaxq_u8, UShort vmaxq_u16, UInt vmaxq_u32;
    };
    Some(piece(&result, 0))
}

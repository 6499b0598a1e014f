//! NVIDIA's PTX, for compute capability 8.0 and later.
//!
//! A lane is a register of its own here, so a vector's operation is one instruction for each lane,
//! or for each pair of halves.

mod arithmetic;
mod convert;
#[path = "../assume.rs"]
mod detect;
mod half;
#[cfg(feature = "std")]
pub mod memory;
#[path = "../single.rs"]
mod single;
#[cfg(feature = "std")]
pub mod threads;
#[path = "../untabled.rs"]
mod untabled;

pub use self::detect::{best, current, settle};
pub use self::single::*;
pub use self::untabled::*;
use crate::arch::Backend;
use crate::types::lane::{Kind, Lane};
use crate::types::lanewise::{map, zip3};
use crate::types::mode::{Mode, Operation, Rounding, Rte, mode_of};
use crate::{Isa, Primitive, Scalar, With, f16};

pub const FLOOR: Isa = Isa::Ptx;

macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        let $backend = $crate::arch::target::Ptx;
        $action
    };
}
pub(crate) use each_backend;

/// Evaluates an instruction that depends on nothing but its operands, which are `{1}` onward.
macro_rules! instruction {
    ($text:expr, $class:ident; $($operand_class:ident $operand:expr),*) => {{
        let result;
        // SAFETY: the instruction touches only these registers.
        unsafe {
            core::arch::asm!(
                $text,
                out($class) result,
                $(in($operand_class) $operand,)*
                options(pure, nomem, nostack),
            );
        }
        result
    }};
}
use instruction;

/// The same, with the mode's suffix between two parts of the text.
macro_rules! in_mode {
    ($mode:expr, $before:expr, $after:expr, $($operands:tt)*) => {
        match $mode {
            Mode::NearestEven => instruction!(concat!($before, ".rn", $after), $($operands)*),
            Mode::TowardZero => instruction!(concat!($before, ".rz", $after), $($operands)*),
            Mode::Upward => instruction!(concat!($before, ".rp", $after), $($operands)*),
            Mode::Downward => instruction!(concat!($before, ".rm", $after), $($operands)*),
        }
    };
}
use in_mode;

/// `1 << position`, which only the assembler knows to be a constant.
#[inline(always)]
pub fn hidden_bit(position: u32) -> u64 {
    instruction!("mov.b64 {0}, {1};", reg64; reg64 1u64 << position)
}

#[derive(Clone, Copy)]
pub struct Ptx;

impl Backend for Ptx {
    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        [a, b, c]: [V; 3],
    ) -> Option<V> {
        let is_packed = V::Elem::LANE_KIND.is(Kind::Half)
            && R::MODE == Mode::NearestEven
            && !matches!(operation, Operation::Div | Operation::Sqrt);
        Some(if is_packed {
            half::nearest(operation, [a, b, c])
        } else {
            zip3(a, b, c, |a, b, c| arithmetic::lane(operation, R::MODE, [a, b, c]))
        })
    }

    #[inline(always)]
    fn sqrt<V: Primitive>(self, x: V) -> Option<V> {
        self.rounded::<Rte, V>(Operation::Sqrt, [x; 3])
    }

    #[inline(always)]
    fn whole<R: Rounding, V: Primitive>(self, x: V) -> Option<V> {
        Some(map(x, |lane| convert::whole(lane, R::MODE)))
    }

    #[inline(always)]
    fn rounded_slices<R: Rounding, T: Scalar>(
        self,
        operation: Operation,
        inputs: &[&[T]],
        out: &mut [T],
    ) -> Option<()> {
        for (index, result) in out.iter_mut().enumerate() {
            let operand = |position: usize| inputs[position.min(inputs.len() - 1)][index];
            *result = arithmetic::lane(operation, R::MODE, [operand(0), operand(1), operand(2)]);
        }
        Some(())
    }

    #[inline(always)]
    fn half_to_float<V: Primitive<Elem = f16>>(self, halves: V) -> Option<With<V, f32>> {
        Some(map(halves, convert::widen))
    }

    #[inline(always)]
    fn float_to_half<R: Rounding, V: Primitive<Elem = f32>>(
        self,
        floats: V,
    ) -> Option<With<V, f16>> {
        Some(map(floats, |lane| convert::narrow(lane, R::MODE)))
    }

    #[inline(always)]
    fn to_float<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        Some(map(x, |lane| convert::to_float(lane, mode_of(mode))))
    }

    #[inline(always)]
    fn to_integer<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        Some(map(x, |lane| convert::to_integer(lane, mode_of(mode))))
    }
}

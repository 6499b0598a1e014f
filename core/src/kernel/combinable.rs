//! The types that collectives combine.

#![allow(missing_docs, reason = "only generated code uses what has none")]

use super::Element;
use super::trees::{Absent, CarryInto, Combine, Identity, RunningTotals, Total};
use crate::{Gentype, overload};

/// A type that reductions and scans take: a 32- or 64-bit integer, or a float. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "reductions and scans do not take `{Self}`",
    note = "they take `i32`, `u32`, `i64`, `u64`, `isize`, `usize`, `f16`, `f32` and `f64`"
)]
pub trait Collective: SubGroupScalar {}

/// A type that the bitwise reductions and scans take: a 32- or 64-bit integer.
#[diagnostic::on_unimplemented(
    message = "bitwise reductions and scans take 32- and 64-bit integers, not `{Self}`"
)]
pub trait IntegerCollective: Collective + SubGroupInteger {}

#[diagnostic::do_not_recommend]
impl<T: Collective<Elem: crate::IntegerScalar>> IntegerCollective for T {}

/// A type that the non-uniform and clustered functions take: any scalar number. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "this sub-group function takes a scalar number, not `{Self}`",
    note = "for a vector, call it for each lane"
)]
pub trait SubGroupScalar: Gentype + Element + sealed::AsLanes {}

/// A type that the bitwise ones among those take: any scalar integer.
#[diagnostic::on_unimplemented(
    message = "bitwise reductions and scans take integers, not `{Self}`"
)]
pub trait SubGroupInteger: SubGroupScalar {}

#[diagnostic::do_not_recommend]
impl<T: SubGroupScalar<Elem: crate::IntegerScalar>> SubGroupInteger for T {}

/// A [`SubGroupScalar`] of a fixed size.
pub trait Combinable:
    Element + Absent + CarryInto + Combine + Identity + RunningTotals + Total
{
}

#[overload(types(all), widths(scalar))]
impl Combinable for Gen {}

pub(super) mod sealed {
    use super::Combinable;

    pub trait AsLanes: Sized {
        type Lane: Combinable;

        fn as_lanes(values: &mut [Self]) -> &mut [Self::Lane];
    }
}

#[overload(types(all, usize, isize), widths(scalar))]
#[diagnostic::do_not_recommend]
impl SubGroupScalar for Gen {}

#[overload(types(i32, u32, i64, u64, usize, isize, floats), widths(scalar))]
#[diagnostic::do_not_recommend]
impl Collective for Gen {}

#[overload(types(all, usize, isize), widths(scalar), any_width)]
impl sealed::AsLanes for Gen {
    type Lane = <Gen as Gentype>::Vector;

    #[inline(always)]
    fn as_lanes(values: &mut [Self]) -> &mut [Self::Lane] {
        // SAFETY: the lane is this very type, or the fixed-size integer with its layout.
        unsafe { core::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) }
    }
}

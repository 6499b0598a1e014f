//! The macros beside traits whose items are named like those that generated code uses.

use gentype::prelude::*;

#[allow(unused_imports, reason = "nothing may use them")]
use self::{by_mutable_reference::Lure as _, by_reference::Lure as _, by_value::Lure as _};
use crate::half;

gentype_tests::lures! {
    negate() map(A) into_arg() into_vector() from_vector() from_bits() from_array() new()
    gather(A) scatter(A B) add(A) neg()
}

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Pair(i8, i8);

#[test]
fn operators_and_literals() {
    #[overload(types(f16), widths(1))]
    fn negated(x: Gen, offset: isize) -> (Gen, isize) {
        (-x + 0.5, -offset)
    }
    assert_eq!(negated(half(2.0), 3), (half(-1.5), -3));
    assert_eq!(-(Pair(1, 2) + Pair(3, 4) * 2), Pair(-7, -10));
}

#[test]
fn conversions_inside_arrays_and_options() {
    #[overload(types(i8, f32), widths(2), alias(unsigned), widen(f16 = f32))]
    fn last(values: [Gen; 2]) -> Option<Gen> {
        Some(values[1])
    }
    assert_eq!(last([UChar2::splat(1), UChar2::splat(200)]), Some(UChar2::splat(200)));
    assert_eq!(last([Half2::splat(half(1.0)); 2]), Some(Half2::splat(half(1.0))));
    assert_eq!(last([Pair(1, 2), Pair(3, 4)]), Some(Pair(3, 4)));
}

#[test]
fn lifting_and_swizzles() {
    #[wrap(i8 = i8::wrapping_abs)]
    fn magnitude(x: Gen) -> Gen;

    let v = &mut magnitude(Char2::from_array([-1, 2]));
    swizzle!(v.xy = swizzle!(v.yx));
    assert_eq!(v.to_array(), [2, 1]);
}

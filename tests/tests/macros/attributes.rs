//! Attributes reach the item where they have their effect. The `ui` cases hold the lints.

use std::panic::Location;

use gentype::prelude::*;

#[test]
fn cfg_removes_everything() {
    #[overload(types(i32), widths(1))]
    #[cfg(false)]
    fn version(x: Gen) -> Gen {
        missing(x)
    }
    #[overload(types(i32), widths(1))]
    #[cfg(true)]
    #[cfg_attr(true, inline(never), must_use)]
    fn version(x: Gen) -> Gen {
        x + 1
    }
    assert_eq!(version(1), 2);
}

#[test]
fn track_caller_passes_through_every_layer() {
    #[overload(types(i32), widths(2), alias(unsigned))]
    #[track_caller]
    fn called_from(_: Gen) -> u32 {
        Location::caller().line()
    }
    assert_eq!(called_from(Int2::ZERO), line!());
    assert_eq!(called_from(UInt2::ZERO), line!());
}

#[test]
#[deny(warnings)]
fn lint_levels_cover_the_body() {
    #[overload(types(i32), widths(1, 2))]
    #[expect(unused_variables)]
    #[cold]
    #[deprecated = "for the test"]
    fn first(x: Gen, ignored: Gen) -> Gen {
        #![allow(non_snake_case)]
        let Kept = x;
        Kept + 1
    }
    #[expect(deprecated)]
    let result = first(1, 2);
    assert_eq!(result, 2);
}

#[test]
fn dispatch_goes_on_either_side() {
    #[dispatch]
    #[overload(types(u8, f16), widths(1, 8))]
    fn above(values: &[Gen], start: Gen) -> Gen {
        values.iter().fold(start, |sum, x| sum + x)
    }
    #[overload(types(u8, f16), widths(1, 8))]
    #[dispatch]
    fn below(values: &[Gen], start: Gen) -> Gen {
        values.iter().fold(start, |sum, x| sum + x)
    }
    #[dispatch]
    #[wrap(f32 = f32::sqrt)]
    fn root(x: Gen) -> Gen;

    assert_eq!((above(&[200u8, 100], 1), below(&[200u8, 100], 1)), (45, 45));
    assert_eq!(above(&[Half8::ONE], f16::ONE), Half8::literal(2));
    assert_eq!(below(&[Half8::ONE], f16::ONE), Half8::literal(2));
    assert_eq!(root(Float2::new(4.0, 9.0)), Float2::new(2.0, 3.0));
}

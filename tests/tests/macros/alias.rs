//! `alias(unsigned)`.

use gentype::prelude::*;

#[test]
fn unsigned_types_run_the_signed_body() {
    #[overload(types(i8, i64, f32), widths(1, 3), alias(unsigned))]
    fn is_negative(x: Gen) -> Gen::Mask {
        x.cmp_lt(Gen::ZERO)
    }
    assert!(is_negative(200u8) && !is_negative(200u64) && is_negative(-1f32));
    assert_eq!(is_negative(UChar3::new(127, 128, 255)), Char3::new(0, -1, -1));
}

#[test]
fn values_are_cast_wherever_they_sit() {
    #[overload(types(i8), alias(unsigned), any_width)]
    fn halve(x: Gen, more: Option<[Gen::Elem; 1]>) -> (Gen, Option<Gen::Elem>, Gen::Signed) {
        (x >> 1, more.map(|[lane]| lane >> 1), x)
    }
    assert_eq!(halve(UChar2::splat(128), Some([254])), (UChar2::splat(192), Some(255), Char2::MIN));
}

#[test]
fn references_and_slices_are_cast_in_place() {
    #[overload(types(i16), widths(1, 3), alias(unsigned))]
    fn lowest<'a>(from: &'a [Gen], to: &mut [Gen], floor: &Gen, last: &mut Gen) -> &'a Gen {
        for (from, to) in from.iter().zip(to) {
            *to = min(*from, *floor);
            *last = *to;
        }
        &from[0]
    }
    let (from, mut to, mut last) = ([9u16, u16::MAX], [0; 2], 0);
    assert!(std::ptr::eq(lowest(&from, &mut to, &5, &mut last), &from[0]));
    assert_eq!((to, last), ([5, u16::MAX], u16::MAX));
}

#[test]
fn each_choice_has_its_twin() {
    #[overload(types(i8), widths(1, 2), alias(unsigned))]
    fn shift<C: OneOf<Gen, Gen::Elem, Gen::Signed>>(x: Gen, count: C) -> Gen {
        x >> count
    }
    assert_eq!(shift(UChar2::splat(128), 1u8), UChar2::splat(192));
    assert_eq!(shift(UChar2::splat(128), UChar2::ONE), UChar2::splat(192));
    assert_eq!(shift(UChar2::splat(128), Char2::ONE), UChar2::splat(192));
    assert_eq!((shift(128u8, 1u8), shift(128u8, 1i8)), (192, 192));
}

#[test]
fn widening_rounds_only_the_result() {
    #[overload(types(f64), widths(1, 3), widen(f16 = f64, f32 = f64))]
    fn spread(x: Gen, scale: Gen::Elem, count: Gen::With<i32>) -> (Gen, Gen::With<i32>) {
        (x * scale * scale / scale / scale, count + 1)
    }

    // Each product would overflow its own type.
    assert_eq!(spread(f16::MAX, f16::MAX, 1), (f16::MAX, 2));
    assert_eq!(spread(Float3::splat(3.0), 2f32.powi(100), 4), (Float3::splat(3.0), Int3::splat(5)));
    assert_eq!(spread(0.1f64, 2.0, 0), (0.1, 1));
}

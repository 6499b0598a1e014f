//! `match Gen`, and several signatures under one name.

use gentype::prelude::*;

use crate::implements;

#[test]
fn the_first_arm_that_covers_the_type_is_kept() {
    #[overload(types(u8, f16, f32), widths(1, 2, 4))]
    fn arm(_: Gen) -> u8 {
        match Gen {
            f16 | (f32, 4) => 0,
            (integers, vector) => 1,
            scalar => 2,
            _ => 3,
        }
    }
    assert_eq!([arm(Half2::ZERO), arm(f16::ZERO), arm(Float4::ZERO)], [0; 3]);
    assert_eq!([arm(UChar4::ZERO), arm(0u8), arm(0f32), arm(Float2::ZERO)], [1, 2, 2, 3]);
}

#[test]
fn other_arms_are_not_checked() {
    #[overload(types(i32, f32), widths(1, 4))]
    fn last(x: Gen) -> Gen::Elem {
        let mut lane = match Gen {
            1 => x,
            4 => x.w,
        };
        match Gen {
            floats => lane = lane.sqrt(),
            integers => {}
        }
        lane
    }
    assert_eq!((last(Float4::splat(9.0)), last(9)), (3.0, 9));
}

#[test]
fn one_of_gives_a_signature_for_each_type() {
    #[overload(types(f32), widths(1, 2))]
    fn kind<M: OneOf<Gen::Signed, Gen::Unsigned, Gen::With<u8>>>(_: Gen, mask: M) -> (char, M) {
        let letter = match M {
            Gen::Signed => 's',
            Gen::With::<u8> => 'b',
            _ => 'u',
        };
        (letter, !mask & M::ONE)
    }
    assert_eq!(kind(Float2::ZERO, Int2::ZERO), ('s', Int2::ONE));
    assert_eq!(kind(0f32, 1u32), ('u', 0));
    assert_eq!(kind(0f32, 0u8), ('b', 1));
    assert!(implements!(Float2: Kind<UInt2>) && !implements!(Float2: Kind<Long2>));
}

#[test]
fn a_vector_or_a_scalar_bound() {
    #[overload(types(f32, i16), widths(1, 2))]
    fn limit<B: OneOf<Gen, Gen::Elem>>(x: Gen, low: B, high: B) -> (Gen, usize) {
        (clamp(x, low, high), B::LANES)
    }
    fn generic<V: Limit + Limit<<V as Gentype>::Elem>>(x: V) -> usize {
        limit(x, x, x).1 + limit(x, x.lane(0), x.lane(0)).1
    }
    let x = Float2::new(-1.0, 2.0);
    assert_eq!(limit(x, 0.0, 1.0), (Float2::new(0.0, 1.0), 1));
    assert_eq!(limit(x, Float2::ZERO, Float2::ONE), (Float2::new(0.0, 1.0), 2));
    assert_eq!(limit(2f32, 0.0, 1.0), (1.0, 1));
    assert_eq!(limit(Short2::splat(9), 0, 3).0, Short2::splat(3));
    assert_eq!(generic(x), 3);
}

#[test]
fn one_of_may_be_anonymous() {
    #[overload(types(u8), widths(2))]
    fn mix(x: Gen, a: impl OneOf<Gen, Gen::Elem>, b: impl OneOf<u32, Gen::Signed>) -> Gen {
        (x + a) << b
    }
    assert_eq!(mix(UChar2::ONE, 1, 2u32), UChar2::splat(8));
    assert_eq!(mix(UChar2::ONE, UChar2::ZERO, Char2::new(0, 1)), UChar2::new(1, 2));
}

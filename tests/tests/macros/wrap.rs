//! `#[wrap]`.

use std::cell::RefCell;

use gentype::prelude::*;

use crate::implements;

#[test]
fn one_to_four_arguments() {
    fn digits(a: i32, b: i32, c: i32, d: i32) -> i32 {
        ((a * 10 + b) * 10 + c) * 10 + d
    }
    #[wrap(f32 = f32::abs, i8 = i8::wrapping_abs)]
    fn one(x: Gen) -> Gen;
    #[wrap(u8 = u8::saturating_add)]
    fn two(a: Gen, b: Gen) -> Gen;
    #[wrap(integers = Ord::clamp)]
    fn three(x: Gen, low: Gen, high: Gen) -> Gen;
    #[wrap(i32 = digits)]
    fn four(a: Gen, b: Gen, c: Gen, d: Gen) -> Gen;

    assert_eq!((one(-1f32), one(Char16::splat(-2))), (1.0, Char16::splat(2)));
    assert_eq!(two(UChar3::new(1, 2, 250), 10), UChar3::new(11, 12, 255));
    assert_eq!(three(Long2::new(-5, 5), 0, 3), Long2::new(0, 3));
    assert_eq!(four(Int2::new(1, 5), 2, Int2::new(3, 7), 4), Int2::new(1234, 5274));
}

#[test]
fn lanes_go_in_pairs_and_the_third_of_three_alone() {
    type Log = RefCell<Vec<Vec<i32>>>;
    fn single(x: i32, log: &Log) -> i32 {
        log.borrow_mut().push(vec![x]);
        -x
    }
    fn pair(x: Int2, log: &Log) -> Int2 {
        log.borrow_mut().push(x.to_array().to_vec());
        -x
    }
    #[wrap(i32 = single, packed(i32 = pair))]
    fn negate(x: Gen, log: &Log) -> Gen;

    fn calls<V: Negate + Primitive<Elem = i32>>() -> Vec<Vec<i32>> {
        let log = Log::default();
        let negated = negate(V::from_fn(|lane| lane as i32), &log);
        assert_eq!(negated, V::from_fn(|lane| -(lane as i32)));
        log.into_inner()
    }
    assert_eq!(calls::<i32>(), [[0]]);
    assert_eq!(calls::<Int2>(), [[0, 1]]);
    assert_eq!(calls::<Int3>(), [vec![0, 1], vec![2]]);
    assert_eq!(calls::<Int4>(), [[0, 1], [2, 3]]);
    assert_eq!((calls::<Int8>().len(), calls::<Int16>().len()), (4, 8));
}

#[test]
fn tuples_and_related_types() {
    #[wrap(u8 = u8::overflowing_add)]
    fn carry(a: Gen, b: Gen) -> (Gen, Gen::Mask);
    #[wrap(f64 = f64::powi)]
    fn power(x: Gen, n: Gen::With<i32>) -> Gen;
    #[wrap(i8 = i8::abs_diff)]
    fn distance(x: Gen, from: Gen::Elem) -> Gen::Unsigned;

    assert_eq!(carry(UChar2::new(1, 255), 1), (UChar2::new(2, 0), Char2::new(0, -1)));
    assert_eq!(carry(255u8, 1), (0, true));
    assert_eq!(power(Double2::splat(2.0), Int2::new(3, -1)), Double2::new(8.0, 0.5));
    assert_eq!(distance(Char2::new(-128, 0), 127), UChar2::new(255, 127));
}

#[test]
fn a_mask_is_a_bool_alone_and_a_vector_in_pairs() {
    fn single(x: f32, keep: bool) -> bool {
        keep && x > 0.0
    }
    fn pair(x: Float2, keep: Int2) -> Int2 {
        keep & x.cmp_gt(0.0)
    }
    #[wrap(f32 = single, packed(f32 = pair))]
    fn positive(x: Gen, keep: Gen::Mask) -> Gen::Mask;

    assert_eq!(positive(Float3::ONE, Int3::new(-1, 0, -1)), Int3::new(-1, 0, -1));
    assert_eq!(positive(Float3::ONE, Int3::new(0, -1, 1)), Int3::new(0, -1, 0));
}

#[test]
fn options() {
    #[wrap(f32 = f32::copysign, widths(1, 4), lead = sign, trait = Signs)]
    fn with_sign(size: Gen, sign: Gen) -> Gen;

    assert_eq!(with_sign(2.0, -Float4::ONE), Float4::splat(-2.0));
    assert!(implements!(f32: Signs) && !implements!(Float2: Signs));
}

#[test]
fn a_parameter_does_not_hide_a_function() {
    fn scale(x: i32, by: i32) -> i32 {
        x * by
    }
    #[wrap(i32 = scale)]
    fn scaled(lane: Gen, scale: Gen) -> Gen;

    assert_eq!(scaled(Int2::new(1, 2), 3), Int2::new(3, 6));
}

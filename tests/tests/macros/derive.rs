//! `#[derive(Gentype)]`.

use std::ops::Add;

use gentype::prelude::*;

use crate::implements;

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Rgb {
    r: f32,
    g: f32,
    b: f32,
}

const fn rgb(r: f32, g: f32, b: f32) -> Rgb {
    Rgb { r, g, b }
}

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Bytes(u8, u8);

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Metres(f64);

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Count(u8);

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Position(Float4);

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Point<T> {
    x: T,
    r#y: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Tagged<V, const TAG: u8 = 0>(V);

#[test]
fn fields_are_lanes_in_order_and_the_layout_stays() {
    assert_eq!(rgb(1.0, 2.0, 3.0).into_vector(), Float3::new(1.0, 2.0, 3.0));
    assert_eq!(Bytes::from_vector(UChar2::new(1, 2)), Bytes(1, 2));
    assert_eq!((size_of::<Rgb>(), Rgb::LANES, Metres::LANES, Position::LANES), (12, 3, 1, 4));
}

#[test]
fn float_operators() {
    let mut colour = 1.0 - rgb(0.0, 0.5, 1.0) * 2.0;
    colour += rgb(1.0, 1.0, 1.0);
    colour /= 2.0;
    assert_eq!(-colour, rgb(-1.0, -0.5, 0.0));
    assert_eq!(2.0 * Metres(1.5) + Metres(1.0), Metres(4.0));
    assert_eq!(2.0 * Position(Float4::ONE) - 1.0, Position(Float4::ONE));
    assert!(!implements!(Rgb: std::ops::Not));
}

#[test]
fn integer_operators_follow_the_vector_rules() {
    assert_eq!(Bytes(255, 1) + 1, Bytes(0, 2));
    assert_eq!(7 / Bytes(0, 2) % 2, Bytes(0, 1));
    assert_eq!(!Bytes(0, 0xF0) & 0x3C | Bytes(1, 1) ^ 3, Bytes(0x3E, 0x0E));
    assert_eq!(-Count(1) + Count(2), Count(1));
}

#[test]
fn a_shift_count_has_any_integer_type() {
    assert_eq!([Bytes(1, 2) << 9, Bytes(1, 2) << 1u32, Bytes(4, 8) >> 1usize], [Bytes(2, 4); 3]);
    assert_eq!([Bytes(1, 1) << Bytes(1, 2), 1 << Bytes(1, 2)], [Bytes(2, 4); 2]);
    let mut count = Count(1);
    count <<= 9i64;
    assert_eq!(count, Count(2));
}

#[test]
fn no_operators_leaves_them_to_the_user() {
    #[derive(Clone, Copy, Debug, PartialEq, Gentype)]
    #[gentype(no_operators)]
    struct Level(u8);
    impl Add for Level {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            max(self, other)
        }
    }
    assert_eq!(min(Level(3) + Level(9), 5), Level(5));
}

#[test]
fn generic_structs() {
    assert_eq!(Point { x: 1.0f32, y: 2.0 } * 2.0, Point { x: 2.0, y: 4.0 });
    assert_eq!(max(Point { x: -1i16, y: 2 }, 0) << 1, Point { x: 0, y: 4 });
    assert_eq!(Tagged::<_, 1>(Bytes(1, 2)) + 1, Tagged(Bytes(2, 3)));
}

#[test]
fn built_ins() {
    let colour = rgb(-1.0, 0.5, 2.0);
    assert_eq!(clamp(colour, 0.0, 1.0), rgb(0.0, 0.5, 1.0));
    assert_eq!(fma(colour, colour, 1.0), rgb(2.0, 1.25, 5.0));
    assert_eq!(select(colour, 9.0, colour.cmp_lt(0.0)), rgb(9.0, 0.5, 2.0));
    assert_eq!(select(Metres(1.0), Metres(2.0), true), Metres(2.0));
    assert_eq!(as_ushort(Bytes(1, 1)), 0x0101);
}

#[test]
fn overloads_convert_on_the_way_in_and_out() {
    #[overload(types(f32), widths(3))]
    fn exchange(x: Gen, old: &mut Gen, step: &Gen) -> (Option<Gen>, [Gen; 1], Gen::Elem) {
        (Some(std::mem::replace(old, x)), [x + step], x.z)
    }
    let (new, mut old) = (rgb(1.0, 2.0, 3.0), Rgb::splat(0.0));
    let result = exchange(new, &mut old, &Rgb::splat(1.0));
    assert_eq!((result, old), ((Some(Rgb::splat(0.0)), [new + 1.0], 3.0), new));
}

#[test]
fn a_struct_fills_a_vector_or_scalar_parameter() {
    #[overload(types(f32, f64), widths(1, 3))]
    fn scale<M: OneOf<Gen, Gen::Elem>>(x: Gen, by: M) -> Gen {
        x * by
    }
    let colour = rgb(1.0, 2.0, 3.0);
    assert_eq!(scale(colour, colour), rgb(1.0, 4.0, 9.0));
    assert_eq!(scale(colour, 2.0), rgb(2.0, 4.0, 6.0));
    assert_eq!([scale(Metres(2.0), 3.0), scale(Metres(2.0), Metres(3.0))], [Metres(6.0); 2]);
}

#[test]
fn generic_code() {
    fn square<V: GenFloat>(x: V) -> V {
        mad(x, x, V::literal(0)) * x.lane(0)
    }
    fn low_bits<V: GenInteger>(x: V) -> V {
        x << 6 >> 6
    }
    assert_eq!(square(rgb(1.0, 2.0, 3.0)), rgb(1.0, 4.0, 9.0));
    assert_eq!(square(Metres(2.0)), Metres(8.0));
    assert_eq!((low_bits(Bytes(7, 9)), low_bits(Count(7))), (Bytes(3, 1), Count(3)));
}

#[test]
fn generic_integers_take_elements_and_lanes_of_counts() {
    fn mix<V: GenInteger>(mut x: V, three: V::Elem) -> V {
        x <<= x >> V::literal(1);
        x ^= three;
        (((x << V::literal(1)) | three) % (three + three)) & three
    }
    assert_eq!((mix(2u8, 3), mix(Long2::splat(2), 3)), (3, Long2::splat(3)));
    assert_eq!((mix(Bytes(2, 2), 3), mix(Count(2), 3)), (Bytes(3, 3), Count(3)));
}

#[test]
fn a_users_own_slice_methods_keep_their_meaning() {
    #[derive(Clone, Copy, Gentype)]
    struct Pair(u8, u8);
    impl Pair {
        #[allow(clippy::trivially_copy_pass_by_ref)]
        fn copy_to_slice(&self, out: &mut [u8]) {
            out.copy_from_slice(&[self.1, self.0]);
        }
    }
    trait Parse {
        fn from_slice(bytes: &[u8]) -> Self;
    }
    impl Parse for u32 {
        fn from_slice(bytes: &[u8]) -> Self {
            bytes.len() as Self
        }
    }
    let mut out = [0; 2];
    Pair(1, 2).copy_to_slice(&mut out);
    assert_eq!((out, u32::from_slice(&out)), ([2, 1], 2));
}

//! Layout, construction, access and swizzles.

use std::collections::HashSet;

use gentype::prelude::*;
use gentype_tests::format::Raw;

use crate::{each_width, per_element};

per_element!(size_and_alignment_are_opencls, types(all), |T, format| {
    each_width!(V of T => {
        let room = if V::LANES == 3 { 4 } else { V::LANES };
        let bytes = room * format.bits() as usize / 8;
        assert_eq!((size_of::<V>(), align_of::<V>()), (bytes, bytes));
        assert_eq!(V::default(), V::literal(0));
        assert_eq!(V::ONE, V::literal(1));
        assert!(V::TOP_BIT.lanes().iter().all(|&lane| lane.to_raw() == format.top_bit()));
    });
});

#[test]
fn constructors_are_const() {
    const UP: Float3 = Float3::new(0.0, 1.0, 0.0);
    const TABLE: [Half2; 2] = [Half2::splat(f16::ONE), Half2::from_array([f16::ZERO, f16::MAX])];
    const LANES: [f32; 3] = UP.to_array();
    assert_eq!(LANES, [0.0, 1.0, 0.0]);
    assert_eq!(TABLE[1][1], f16::MAX);
}

#[test]
fn padding_affects_nothing() {
    let (a, b) = (as_int3(Int4::new(1, 2, 3, -4)), as_int3(Int4::new(1, 2, 3, 5)));
    assert_eq!(a, b);
    assert_eq!(HashSet::from([a, b]).len(), 1);
    assert_eq!((a.hi(), a.odd()), (Int2::new(3, 0), Int2::new(2, 0)));
    assert_eq!(format!("{a:?}"), "Int3(1, 2, 3)");
    assert_eq!(a.into_iter().count(), 3);
    assert_eq!(a.map_lanes(|lane| u8::try_from(lane).unwrap()), UChar3::new(1, 2, 3));
}

#[test]
#[should_panic = "index out of bounds: the len is 3 but the index is 3"]
fn the_padding_cannot_be_indexed() {
    let _ = Float3::ONE[std::hint::black_box(3)];
}

#[test]
fn arrays_slices_and_iterators() {
    let mut v = Short4::from([1, 2, 3, 4]);
    v[0] = 9;
    v[2..].reverse();
    for lane in &mut v {
        *lane += 1;
    }
    assert_eq!(<[i16; 4]>::from(v), [10, 3, 5, 4]);
    assert_eq!(Short3::from_slice(v.as_slice()), v.xyz());
    assert!(Short3::try_from(v.as_slice()).is_err());
    assert_eq!(Short4::try_from(v.as_slice()).unwrap(), v);

    let mut out = [0; 4];
    v.xyz().copy_to_slice(&mut out);
    assert_eq!(out, [10, 3, 5, 0]);
    assert_eq!(Short2::flatten(&[v.lo(), v.hi()]), v.as_slice());
    assert_eq!(bytemuck::cast::<Short4, [i16; 4]>(v), v.to_array());
}

#[test]
#[should_panic = "a slice of length 3 is too short for a vector of 4 lanes"]
fn a_short_slice_is_refused() {
    let _ = Float4::from_slice(&[0.0; 3]);
}

#[test]
fn sums_and_products() {
    let vectors = [UChar2::new(200, 2), UChar2::new(100, 3)];
    assert_eq!(vectors.iter().sum::<UChar2>(), UChar2::new(44, 5));
    assert_eq!(vectors.into_iter().product::<UChar2>(), UChar2::new(32, 6));
    assert!([Float2::splat(-0.0)].into_iter().sum::<Float2>().x().is_sign_negative());
}

#[test]
fn debug_passes_options_to_the_lanes() {
    assert_eq!(format!("{:.2?}", Float2::new(1.0, 0.125)), "Float2(1.00, 0.12)");
    assert_eq!(format!("{:02x?}", UChar2::new(1, 255)), "UChar2(01, ff)");
}

#[test]
fn joining() {
    let (xy, xyz) = (Int2::new(1, 2), Int3::new(3, 4, 5));
    assert_eq!(Int4::from((xyz, 6)), Int4::new(3, 4, 5, 6));
    assert_eq!(Int8::from((0, xy, xyz, xy)), Int8::new(0, 1, 2, 3, 4, 5, 1, 2));
    assert_eq!(Float3::from((1.0, Float2::splat(2.0))), Float3::new(1.0, 2.0, 2.0));
}

#[test]
fn named_swizzles_read_and_write() {
    let v = UChar16::from_fn(|lane| lane as u8);
    let lanes = [v.s0(), v.s1(), v.s2(), v.s3(), v.s4(), v.s5(), v.s6(), v.s7()];
    assert_eq!(lanes, v.lo().to_array());
    let lanes = [v.s8(), v.s9(), v.sa(), v.sb(), v.sc(), v.sd(), v.se(), v.sf()];
    assert_eq!((lanes, v.hi().to_array()), ([8, 9, 10, 11, 12, 13, 14, 15], lanes));
    assert_eq!([v.x(), v.y(), v.z(), v.w()], [0, 1, 2, 3]);
    assert_eq!(v.even().odd(), UChar4::new(2, 6, 10, 14));
    assert_eq!(v.lo().lo().lo().hi(), 1);

    let mut w = Int4::ZERO.with_xyz(Int3::new(1, 2, 3)).with_w(4);
    w.set_odd(w.even());
    w.x -= 1;
    assert_eq!(w, Int4::new(0, 1, 3, 3));
    assert_eq!(w.with_hi(w.lo()).with_s0(7), Int4::new(7, 1, 0, 1));
    assert_eq!(w.xyz().with_hi(Int2::new(8, 9)), Int3::new(0, 1, 8));
}

#[test]
fn bit_casts_keep_memory_order() {
    let signalling = 0x7F80_0001u32;
    assert_eq!(as_uint(as_float(signalling)), signalling);
    assert_eq!(as_ushort(f16::ONE), 0x3C00);
    assert_eq!(as_uchar8(1.5f64).to_array(), 1.5f64.to_ne_bytes());
    assert_eq!(as_long16(as_double16(Long16::from_fn(|lane| lane as i64))).sf(), 15);
    assert_eq!(as_size_t(-1isize), usize::MAX);
}

#[test]
fn a_literal_is_cast_as_by_as() {
    assert_eq!(UChar2::literal(-1), UChar2::MAX);
    assert_eq!(Int2::literal(0xFF00_FF00u32), Int2::splat(0xFF00_FF00u32 as i32));
    assert_eq!(Long2::literal(i64::MAX - 1), Long2::splat(i64::MAX - 1));
    assert_eq!((u8::literal(300.5), i8::literal(-1.9)), (255, -1));
    // By way of a double, this would land on a tie and round down.
    let above_a_tie = (1u64 << 60) + (1 << 36) + 1;
    assert_eq!(f32::literal(above_a_tie), above_a_tie as f32);
}

#[test]
fn a_scalar_meets_a_vector_with_either_borrowed() {
    let (floats, ints, two) = (&Float2::new(1.0, 4.0), &Int2::new(1, 2), &2.0);
    assert_eq!([2.0 / floats, *floats / two], [Float2::new(2.0, 0.5), Float2::new(0.5, 2.0)]);
    assert_eq!([3 & ints, 1 << ints], [Int2::new(1, 2), Int2::new(2, 4)]);
}

#[test]
fn sixteen_parts_join() {
    let joined = Int16::from((0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    assert_eq!(joined, Int16::from_fn(|lane| lane as i32));
}

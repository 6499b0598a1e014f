//! `swizzle!`.

use gentype::prelude::*;

#[test]
fn reads_in_each_style() {
    let v = Int16::from_fn(|lane| lane as i32);
    assert_eq!(swizzle!(v.wzyx), Int4::new(3, 2, 1, 0));
    assert_eq!(swizzle!(v.bgr), Int3::new(2, 1, 0));
    assert_eq!(swizzle!(v.sFa), Int2::new(15, 10));
    assert_eq!(swizzle!((v + 1).y), 2);
    assert_eq!(swizzle!(v.xy().xyxyxyxy).hi(), Int4::new(0, 1, 0, 1));
}

#[test]
fn writes_to_any_place_and_may_read_it() {
    let mut rows = [Int3::new(1, 2, 3)];
    swizzle!(rows[0].zx = swizzle!(rows[0].xz));
    swizzle!(rows[0].y = 0);
    assert_eq!(rows, [Int3::new(3, 0, 1)]);
}

#[test]
fn inside_an_overload() {
    #[overload(types(f16, f32), widths(3, 4))]
    fn turn(mut v: Gen) -> Gen {
        swizzle!(v.xyz = swizzle!(v.yzx) * 0.5);
        v
    }
    assert_eq!(turn(Float4::new(2.0, 4.0, 6.0, 8.0)), Float4::new(2.0, 3.0, 1.0, 8.0));
    assert_eq!(turn(Half3::ONE), Half3::literal(0.5));
}

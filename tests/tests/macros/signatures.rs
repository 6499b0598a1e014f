//! What may stand in the signature of an overload.

use gentype::prelude::*;

#[test]
fn related_types() {
    #[overload(types(f32, i16), widths(1, 2))]
    fn parts(x: Gen, first: Gen::Elem) -> (Gen::Signed, Gen::Unsigned, Gen::Mask, Gen::With<u8>) {
        let signs: Gen::Unsigned = x.as_unsigned() & Gen::TOP_BIT;
        let bytes = Gen::With::<u8>::splat(size_of::<Gen::Unsigned::Elem>() as u8);
        (x.as_signed(), signs, x.cmp_eq(first), bytes)
    }
    assert_eq!(parts(-2i16, -2), (-2, 0x8000, true, 2));
    assert_eq!(
        parts(Float2::new(-0.0, 1.0), 1.0),
        (
            Int2::new(i32::MIN, 0x3F80_0000),
            UInt2::new(1 << 31, 0),
            Int2::new(0, -1),
            UChar2::splat(4)
        )
    );
}

#[test]
fn a_related_parameter_takes_a_scalar_too() {
    #[overload(types(u8), widths(1, 2))]
    fn shift(x: Gen, count: Gen::With<i32>) -> Gen {
        x << count
    }
    assert_eq!(shift(UChar2::ONE, Int2::new(1, 2)), UChar2::new(2, 4));
    assert_eq!(shift(UChar2::ONE, 3), UChar2::splat(8));
}

#[test]
fn arrays_and_options() {
    #[overload(types(i32), widths(1, 3))]
    fn spread([low, high]: [Gen; 2], lanes: [Gen::Elem; Gen::LANES]) -> Option<[Gen; 2]> {
        let x = Gen::from_fn(|lane| lanes[lane]);
        all(low.cmp_le(high)).then_some([x - low, high - x])
    }
    assert_eq!(spread([1, 5], [2]), Some([1, 3]));
    assert_eq!(spread([Int3::ONE, Int3::ZERO], [1, 2, 3]), None);
}

#[test]
fn slices_and_references() {
    #[overload(types(u8, f32), widths(1, 2))]
    fn accumulate(values: &[Gen], scale: &Gen, total: &mut Gen, out: &mut [Gen]) {
        for (value, out) in values.iter().zip(out) {
            *total += value * scale;
            *out = *total;
        }
    }
    let (mut total, mut out) = (0u8, [0; 2]);
    accumulate(&[100, 50], &2, &mut total, &mut out);
    assert_eq!((total, out), (44, [200, 44]));
}

#[test]
fn results_may_borrow() {
    #[overload(types(i32), widths(1, 2))]
    fn first_lane(x: &mut Gen) -> &mut Gen::Elem {
        &mut x.lanes_mut()[0]
    }
    #[overload(types(i32), widths(1, 2))]
    fn longer<'a>(a: &'a [Gen], b: &'a [Gen]) -> &'a [Gen] {
        if a.len() < b.len() { b } else { a }
    }
    let mut v = Int2::ZERO;
    *first_lane(&mut v) = 4;
    assert_eq!(longer(&[], &[v]), [Int2::new(4, 0)]);
}

#[test]
fn generics_and_closures() {
    #[overload(types(f32), widths(1, 2))]
    fn horner<const N: usize, T>(x: Gen, terms: [T; N]) -> Gen
    where
        T: Into<Gen::Elem>,
    {
        terms.into_iter().fold(Gen::ZERO, |sum, term| fma(sum, x, term.into()))
    }
    #[overload(types(i32), widths(1, 2))]
    fn twice<F: Fn(Gen) -> Gen>(x: Gen, f: F, mut each: impl FnMut(Gen::Elem)) -> Gen {
        x.lanes().iter().for_each(|&lane| each(lane));
        f(f(x))
    }
    assert_eq!(horner(Float2::new(2.0, 3.0), [1u8, 0, 1]), Float2::new(5.0, 10.0));
    let mut seen = Vec::new();
    assert_eq!(twice(Int2::new(1, 2), |x| x * 3, |lane| seen.push(lane)), Int2::new(9, 18));
    assert_eq!(seen, [1, 2]);
}

#[test]
fn other_containers() {
    #[overload(types(i32), widths(1, 2))]
    fn negate_all(values: Vec<Gen>) -> Result<Vec<Gen>, String> {
        let first = values.first().ok_or("empty")?;
        Ok(vec![-*first; values.len() * 2])
    }
    assert_eq!(negate_all(vec![1]), Ok(vec![-1, -1]));
    assert_eq!(negate_all::<Int2>(vec![]), Err("empty".to_owned()));
}

#[test]
fn unsafe_functions() {
    /// # Safety
    ///
    /// `from` must be readable.
    #[overload(types(i32), widths(1, 2), alias(unsigned))]
    unsafe fn add_byte(x: Gen, from: *const u8) -> Gen {
        // SAFETY: the caller's promise.
        x + Gen::Elem::from(unsafe { from.read() })
    }
    // SAFETY: the pointer comes from a reference.
    assert_eq!(unsafe { add_byte(UInt2::ONE, &2) }, UInt2::splat(3));
}

#[test]
fn patterns_and_raw_names() {
    #[overload(types(i32), widths(1, 2))]
    fn r#match(mut r#in: Gen, (a, b): (Gen, i32), _unused: Gen, _: bool) -> Gen {
        r#in += a * b;
        r#in
    }
    fn generic<V: Match>(x: V) -> V {
        r#match(x, (x, 2), x, true)
    }
    assert_eq!(generic(Int2::ONE), Int2::splat(3));
}

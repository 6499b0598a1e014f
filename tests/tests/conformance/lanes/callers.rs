//! The operations from plain code, generic code and overload bodies.

use gentype::prelude::*;

#[test]
fn a_tour() {
    let v = Int8::from_array([3, -1, 4, -1, 5, -9, 2, 6]);
    let bits: u32 = mask_bits(v.cmp_gt(0));
    assert_eq!((reduce_add(v), bits), (9, 0b1101_0101));
    assert_eq!(compress(v, v.cmp_lt(0)), (Int8::new(-1, -1, -9, 0, 0, 0, 0, 0), 3usize));
    assert_eq!(gather(&[10u8, 20, 30], UInt4::new(2, 0, 2, 1)), UChar4::new(30, 10, 30, 20));
    assert_eq!(Float4::from_partial(&[1.0, 2.0], 9.0), Float4::new(1.0, 2.0, 9.0, 9.0));
}

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Point(f32, f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Corners(u8, u8, u8);

#[test]
fn generic_float_code() {
    /// Moves the positive lanes to the front, and gives their sum and extremes.
    fn positives<V: GenFloat>(memory: &mut [V::Elem]) -> (usize, [V::Elem; 4]) {
        let x = V::from_slice(memory);
        let (packed, count) = compress(x, x.cmp_gt(V::literal(0)));
        packed.copy_to_partial(&mut memory[..count]);
        let padded = V::from_partial(&memory[..count], V::Elem::literal(1));
        (count, [reduce_add(packed), reduce_mul(padded), reduce_min(x), reduce_max(x)])
    }
    fn swap_pairs<V: GenFloat>(memory: &mut [V::Elem]) {
        let [even, odd]: [V; 2] = load_interleaved(memory);
        store_interleaved([odd, even], memory);
    }
    let mut memory = [-1.0, 2.0, 3.0, -4.0, 5.0, 6.0];
    assert_eq!(positives::<Point>(&mut memory), (2, [5.0, 6.0, -1.0, 3.0]));
    swap_pairs::<Point>(&mut memory);
    assert_eq!(memory, [3.0, 2.0, -4.0, 3.0, 6.0, 5.0]);
    assert_eq!(positives::<f32>(&mut memory), (1, [3.0; 4]));
    assert_eq!(positives::<Double2>(&mut [-1.0, -2.0]), (0, [0.0, 1.0, -2.0, -1.0]));
}

#[test]
fn generic_integer_code() {
    /// Follows each index through the table, and leaves it there plus one.
    fn follow<V: GenInteger>(table: &mut [V::Elem], at: V) -> (V, [V::Elem; 3]) {
        let found = convert::<V>(gather(table, at));
        scatter(at + V::literal(1), table, at);
        (found, [reduce_and(found), reduce_or(found), reduce_xor(found)])
    }
    fn under_a_mask<V: GenInteger>(table: &mut [V::Elem], at: V) -> (u32, [V; 2]) {
        let (mask, nine) = (at.cmp_lt(V::literal(table.len())), V::literal(9));
        let read = [masked_gather(table, at, mask, nine), masked_load(table, mask, nine)];
        masked_store(at, table, mask);
        masked_scatter(nine, table, at, mask);
        (mask_bits(mask), read)
    }
    let mut table = [7, 14, 5, 12];
    assert_eq!(follow(&mut table, Corners(3, 0, 1)), (Corners(12, 7, 14), [4, 15, 5]));
    assert_eq!(table, [1, 2, 5, 4]);
    let read = [Corners(4, 9, 5), Corners(1, 9, 5)];
    assert_eq!(under_a_mask(&mut table, Corners(3, 200, 2)), (0b101, read));
    assert_eq!(table, [3, 2, 9, 9]);
    assert_eq!(follow(&mut [-5, -6], 1i64), (-6, [-6; 3]));
}

#[test]
fn a_struct_may_be_the_indices_of_another() {
    let mut table = [0.0; 4];
    scatter(Point(1.0, 2.0, 3.0), &mut table, Corners(3, 0, 3));
    assert_eq!(table, [2.0, 0.0, 0.0, 3.0]);
    assert_eq!(convert::<Point>(gather(&table, Corners(3, 1, 0))), Point(3.0, 0.0, 2.0));
}

#[test]
fn overload_bodies() {
    #[overload(types(f16, i32), widths(1, 3))]
    fn sift(x: Gen, memory: &mut [Gen::Elem]) -> (Gen::Elem, u32, Gen) {
        let is_large = x.cmp_gt(Gen::literal(2));
        let (large, count) = compress(x, is_large);
        large.copy_to_partial(&mut memory[..count]);
        (reduce_add(x) + Gen::Elem::ONE, mask_bits(is_large), gather(memory, Gen::With::<u8>::ZERO))
    }
    #[overload(types(u8), any_width)]
    fn grey(pixels: &[Gen::Elem], floor: Gen) -> Gen {
        let [red, green, blue]: [Gen; 3] = load_interleaved(pixels);
        max(red / 4 + green / 2 + blue / 4, reduce_max(floor))
    }
    let mut memory = [0; 3];
    assert_eq!(sift(Int3::new(1, 5, 3), &mut memory), (10, 0b110, Int3::splat(5)));
    assert_eq!(memory, [5, 3, 0]);
    assert_eq!(sift(3, &mut memory), (4, 1, 3));
    let [three, four] = [3.0, 4.0].map(f16::from_f32);
    assert_eq!(sift(three, &mut [f16::ZERO]), (four, 1, three));
    assert_eq!(grey(&[4, 8, 12, 0, 0, 0], UChar2::new(3, 1)), UChar2::new(8, 3));
}

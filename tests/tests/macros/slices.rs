//! `#[overload(.., slices)]`.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gentype::prelude::*;
use gentype::rounding::{Rounding, add_rounded};
use gentype::slice;
use gentype_tests::format::{FLOAT, Format, HALF, Raw};
use gentype_tests::inputs::Random;
use gentype_tests::memory::Memory;
use gentype_tests::reference::folds::RunningSum;
use gentype_tests::reference::{self, Mode};

use crate::{half, implements};

#[overload(types(floats), slices)]
fn swish(x: Gen) -> Gen {
    x / (1.0 + exp(-x))
}

#[overload(types(f32, i32), slices)]
fn gap(a: Gen, b: Gen) -> Gen {
    (a - b) * (a - b)
}

#[overload(types(u8, i16, f64), slices)]
fn is_above(x: Gen, limit: Gen) -> Gen::Mask {
    x.cmp_gt(limit)
}

fn each<T: Copy, R>(values: &[T], f: impl Fn(T) -> R) -> Vec<R> {
    values.iter().copied().map(f).collect()
}

#[test]
fn a_tour() {
    let mut xs = Vec::from_iter((-20..=20).map(|n| n as f32 / 4.0));
    let (mut ys, zs) = (vec![0.0; 41], each(&xs, |x| x + 2.0));
    assert_eq!(gap::sum(&xs, &zs[..]), 164.0);
    assert_eq!((slice::sum(&xs), slice::sum_rtp(&xs), slice::max(&xs)), (0.0, 0.0, 5.0));
    assert_eq!(slice::dot(&xs, &zs), 358.75);
    let first: Option<usize> = slice::argmax(&xs);
    assert_eq!(first, Some(40));
    slice::tanh(&xs, &mut ys);
    assert!(xs.iter().zip(&ys).all(|(x, y)| (x.tanh() - y).abs() < 1e-6));

    swish::map(&xs, &mut ys);
    assert!(xs.iter().zip(&ys).all(|(x, y)| (x / (1.0 + (-x).exp()) - y).abs() < 1e-6));
    assert_eq!(ys, each(&xs, swish));
    swish::update(&mut xs);
    assert_eq!(xs, ys);
}

/// The five functions, at one element and one choice of widths. The test is for an element of 100.
struct Loops {
    format: Format,
    map: fn(&Memory, &Memory, &mut Memory),
    update: fn(&mut Memory, &Memory),
    sum: fn(&Memory, &Memory) -> u64,
    count_and_position: fn(&Memory, &Memory) -> (usize, Option<usize>),
}

/// Each `a` is even and from 96 to 220, and its `b` is the next number. No result or guard is such.
fn assert_given(a: u64, b: u64) {
    assert!((96..=220).contains(&a) && a & 1 == 0 && b == a + 1, "the body has seen {a} and {b}");
}

macro_rules! loops {
    ($T:ident, $($option:tt)*) => {{
        #[overload(types($T), $($option)*, slices)]
        fn quarter(a: Gen, b: Gen) -> Gen {
            for lane in 0..Gen::LANES {
                assert_given(a.lane(lane).into(), b.lane(lane).into());
            }
            b >> 2
        }
        #[overload(types($T), $($option)*, slices)]
        fn is_hundred(a: Gen, b: Gen) -> Gen::Mask {
            quarter(a, b);
            a.cmp_eq(100)
        }
        Loops {
            format: $T::FORMAT,
            map: |a, b, out| quarter::map::<$T>(a.elements(), b.elements(), out.elements_mut()),
            update: |a, b| quarter::update::<$T>(a.elements_mut(), b.elements()),
            sum: |a, b| quarter::sum::<$T>(a.elements(), b.elements()).to_raw(),
            count_and_position: |a, b| {
                let (a, b) = (a.elements::<$T>(), b.elements());
                (is_hundred::count(a, b), is_hundred::position(a, b))
            },
        }
    }};
}

fn check_loops(loops: &Loops) {
    let (format, mut random) = (loops.format, Random(61));
    // Long slices are aligned first, so two lengths come at every offset.
    let aligned = (0..32).map(|turn| (144 + turn / 16, turn % 16));
    for (length, offset) in (0..=200usize).map(|length| (length, length / 3 % 16)).chain(aligned) {
        let mut a = Vec::from_iter((0..length).map(|_| 102 + 2 * random.below(60)));
        // None, the last, the first of a tail, or a few anywhere.
        let anywhere = [(); 3].map(|()| random.below(length as u64 + 1) as usize);
        let places = [&[][..], &[length.wrapping_sub(1)], &[length / 16 * 16], &anywhere];
        for &at in places[random.below(4) as usize].iter().filter(|&&at| at < length) {
            a[at] = 100;
        }
        let (quarters, count) = (each(&a, |a| a / 4), a.iter().filter(|&&a| a == 100).count());
        let position = a.iter().position(|&a| a == 100);

        let b = Memory::new(format, length % 5, &each(&a, |a| a + 1));
        let [mut a, mut out, expected] =
            [&a, &vec![0; length], &quarters].map(|values| Memory::new(format, offset, values));
        assert_eq!((loops.count_and_position)(&a, &b), (count, position), "{a:?}");
        assert_eq!((loops.sum)(&a, &b), quarters.iter().sum::<u64>() & format.ones(), "{a:?}");
        (loops.map)(&a, &b, &mut out);
        (loops.update)(&mut a, &b);
        assert_eq!([&out, &a], [&expected; 2], "at offset {offset}");
    }
}

#[test]
fn the_body_sees_only_what_was_given() {
    check_loops(&loops!(u32, widths(scalar, vector)));
    check_loops(&loops!(u64, widths(scalar, vector)));
    check_loops(&loops!(u16, any_width));
}

#[test]
fn bytes_as_scalars_and_as_vectors() {
    check_loops(&loops!(u8, widths(scalar, vector)));
    check_loops(&loops!(u8, widths(16)));
}

#[test]
fn the_loop_takes_a_listed_width() {
    check_loops(&loops!(u64, widths(16)));
    check_loops(&loops!(u32, widths(1)));
    check_loops(&loops!(u32, widths(4)));
    check_loops(&loops!(u16, widths(2, 3)));
}

#[test]
fn a_count_has_room_for_any_number_in_a_lane() {
    #[overload(types(i8), widths(16), slices)]
    fn is_negative(x: Gen) -> Gen::Mask {
        x.cmp_lt(0)
    }
    for length in [255 * 32, 255 * 64, 255 * 64 + 1, 256 * 64, 70_001] {
        assert_eq!(is_negative::count(&vec![-1; length]), length);
        assert_eq!(is_above::count(&vec![9u8; length], 8), length);
        assert_eq!(is_above::count(&vec![9i16; length], 8), length);
        assert_eq!(is_above::count(&vec![9.0; length], 8.0), length);
    }
    let mut bytes = vec![0u8; 70_001];
    assert_eq!((is_above::count(&bytes, 0), is_above::position(&bytes, 0)), (0, None));
    bytes[69_999] = 1;
    assert_eq!((is_above::count(&bytes, 0), is_above::position(&bytes, 0)), (1, Some(69_999)));
}

#[test]
fn a_sum_has_one_order_at_every_width() {
    macro_rules! sums {
        ($T:ident: $($width:literal)*) => {
            [$({
                #[overload(types($T), widths($width), slices)]
                fn negated(x: Gen) -> Gen {
                    -x
                }
                |x: &Memory| negated::sum::<$T>(x.elements()).to_raw()
            }),*]
        };
    }
    fn check(format: Format, sums: &[fn(&Memory) -> u64]) {
        let (mut random, mut expected) = (Random(62), RunningSum::new(format, Mode::NearestEven));
        let mut values = Vec::new();
        for length in 0..150 {
            let x = Memory::new(format, length % 7, &values);
            assert_eq!(each(sums, |sum| sum(&x)), vec![expected.total(); sums.len()], "{x:?}");
            // The first sum is a negative zero.
            let next =
                if length == 0 { 0 } else { random.float_near(format, 0) ^ random.below(256) };
            expected.push(next ^ format.top_bit(), None);
            values.push(next);
        }
    }
    check(FLOAT, &sums!(f32: 1 4 16));
    check(f64::FORMAT, &sums!(f64: 2 16));
    check(HALF, &sums!(f16: 1 16));
}

#[test]
fn an_argument_is_anything_that_lends_a_slice_or_one_scalar() {
    let (array, mut vector, boxed) = ([1, 2, 3], vec![2, 4, 6], Box::<[i32]>::from([0, 0, 1]));
    assert_eq!([gap::sum(&array, &vector), gap::sum(&vector, &array)], [14; 2]);
    assert_eq!(
        [gap::sum(&boxed, 1), gap::sum(&array, &boxed), gap::sum(&array, &mut vector)],
        [2, 9, 14]
    );
    gap::update(&mut vector, array.as_slice());
    assert_eq!(vector, [1, 4, 9]);
    gap::map(&array, 5, &mut vector);
    assert_eq!(vector, [16, 9, 4]);
    assert_eq!((gap::sum(&[], 1), gap(Int2::new(1, 5), 3)), (0, Int2::splat(4)));
}

#[test]
fn unequal_lengths_are_refused_before_anything_is_written() {
    fn message(action: impl FnOnce()) -> String {
        let panic = catch_unwind(AssertUnwindSafe(action)).expect_err("no panic");
        panic.downcast::<String>().unwrap().replace("slices differ in length: the inputs have ", "")
    }
    let (long, short, mut out) = ([1; 40], [1; 39], [7; 40]);
    assert_eq!(
        message(|| gap::map(&long, &short, &mut out)),
        "[40, 39] elements, and the output has 40"
    );
    assert_eq!(message(|| gap::map(&short, 1, &mut out)), "[39] elements, and the output has 40");
    assert_eq!(message(|| gap::update(&mut out, &short)), "[39] elements, and the output has 40");
    assert_eq!(message(|| _ = gap::sum(&short, &long)), "[39, 40] elements");
    assert_eq!(message(|| _ = is_above::count(&[1u8], &[])), "[1, 0] elements");
    assert_eq!(message(|| _ = is_above::position(&[1u8], &[0, 0])), "[1, 2] elements");
    assert_eq!(out, [7; 40]);
}

#[test]
fn elements_tables_and_fixed_types_go_whole_to_each_call() {
    #[overload(types(f32), slices)]
    fn polynomial(
        x: Gen,
        terms: &[Gen::Elem],
        scale: Gen::Elem,
        (negate, _): (bool, u8),
        calls: &Cell<u32>,
    ) -> Gen {
        calls.set(calls.get() + 1);
        let y = terms.iter().fold(Gen::ZERO, |y, &term| y * x + term) * scale;
        if negate { -y } else { y }
    }
    let (mut xs, calls) = (Vec::from_iter((0..21).map(|n| n as f32)), Cell::new(0));
    let expected = each(&xs, |x| -0.5 * (2.0 * x * x + 3.0));
    polynomial::update(&mut xs, &[2.0, 0.0, 3.0], 0.5, (true, 0), &calls);
    assert_eq!(xs, expected);
    assert_eq!(polynomial::sum(&xs, &[3.0], 2.0, (false, 0), &calls), 126.0);
    calls.set(0);
    polynomial::map(&xs[..0], &[], 1.0, (false, 0), &calls, &mut []);
    assert_eq!(calls.get(), 0);
}

#[test]
fn other_elements_at_the_same_width() {
    #[overload(types(u8), slices)]
    fn weigh(x: Gen, weight: Gen::With<f64>) -> Gen::With<f32> {
        convert(convert::<Gen::With<f64>>(x) * weight)
    }
    #[overload(types(f32), slices)]
    fn bits(x: Gen, flip: Gen::Signed) -> Gen::Unsigned {
        (x.as_signed() ^ flip).as_unsigned()
    }
    #[overload(types(u8), slices)]
    fn look_up(index: Gen, table: &[u16]) -> Gen::With<u16> {
        gather(table, index)
    }
    let (bytes, mut floats, mut words) = (Vec::from_iter(50..=250u8), [0.0; 201], [0; 201]);
    weigh::map(&bytes, &each(&bytes, f64::from), &mut floats);
    assert_eq!(floats[..], each(&bytes, |x| f32::from(x) * f32::from(x)));
    assert_eq!(weigh::sum(&bytes, 2.0), 60_300f32);
    bits::map(&floats, i32::MIN, &mut words);
    assert_eq!(words, floats.map(|x| (-x).to_bits()));
    assert_eq!(bits::sum(&[0.0; 3], &[1, 2, -1]), 2u32);
    // The sum has the type of the result, so it does not wrap as a byte would.
    assert_eq!(look_up::sum(&bytes, &Vec::from_iter(0..=250)), 30_150u16);
}

#[test]
fn generics_of_its_own() {
    #[overload(types(f32), slices)]
    fn nudge<R: Rounding>(x: Gen, by: Gen, mode: R) -> Gen {
        add_rounded(x, by, mode)
    }
    #[overload(types(i32), slices)]
    fn pick<'a, T, const N: usize>(
        x: Gen,
        terms: &'a [T; N],
        _: &'a str,
        last: impl Into<i32> + Copy,
    ) -> Gen
    where
        T: Copy + Into<i32>,
    {
        x + terms[N - 1].into() + last.into()
    }
    let xs = [1.0f32, -3.0, 0.0];
    let expected = |mode| {
        xs.map(|x| f32::from_raw(reference::add(FLOAT, x.to_raw(), 1e-30f32.to_raw(), mode)))
    };
    let (mut up, mut toward_zero) = ([0.0; 3], xs);
    nudge::map(&xs, 1e-30, Rtp, &mut up);
    nudge::update(&mut toward_zero, 1e-30, Rtz);
    assert_eq!([up, toward_zero], [expected(Mode::Upward), expected(Mode::TowardZero)]);
    assert_eq!(pick::sum(&[1, 2], &[0u8, 10], "", 100i16), 223);
}

#[test]
fn with_the_other_options() {
    #[overload(types(i16), alias(unsigned), slices)]
    fn halve(x: Gen) -> Gen {
        x >> 1
    }
    #[overload(types(f32), widen(f16 = f32), slices)]
    fn there_and_back(x: Gen, scale: Gen) -> Gen {
        x * scale / scale
    }
    #[dispatch]
    #[overload(types(u32), any_width, trait = Tripling, slices)]
    fn triple(x: Gen) -> Gen {
        x * 3
    }
    #[overload(types(i32), slices)]
    #[dispatch]
    fn lanes(x: Gen) -> Gen {
        match Gen {
            scalar => x,
            vector => Gen::literal(Gen::LANES),
        }
    }
    let mut shorts = [0x8000u16; 19];
    halve::update(&mut shorts);
    assert_eq!((shorts, halve::sum(&[-4i16, 10])), ([0xC000; 19], 3));
    let mut halves = [half(60_000.0); 19];
    there_and_back::update(&mut halves, half(1024.0));
    assert_eq!(halves, [half(60_000.0); 19]);
    assert_eq!((triple::sum(&[1, u32::MAX, 5]), lanes::sum(&[0; 3])), (15, 48));
    assert!(implements!(u32: TriplingSlices));
}

#[test]
fn parameters_may_have_the_names_that_the_functions_use() {
    #[overload(types(i32), widths(4), slices)]
    fn r#type(mut out: Gen, inputs: Gen, _: Gen, out_: Gen::Elem) -> Gen {
        out -= inputs * out_;
        out
    }
    let mut out = [0; 2];
    r#type::map(&[10, 20], &[1, 2], 0, 3, &mut out);
    r#type::update(&mut out, 1, 0, 1);
    assert_eq!(out, [6, 13]);
}

#[test]
fn generic_code_names_the_bound() {
    fn energy<T: SwishSlices + GapSlices>(xs: &mut [T], ys: &[T]) -> T {
        swish::update(xs);
        gap::sum(xs, ys)
    }
    fn first_rise<T: IsAboveSlices>(xs: &[T]) -> Option<usize> {
        is_above::position(&xs[1..], &xs[..xs.len() - 1])
    }
    assert_eq!(energy(&mut [0.0f32, 100.0], &[3.0, 96.0]), 25.0);
    assert_eq!((first_rise(&[3u8, 2, 5]), first_rise(&[2.0, 1.0])), (Some(1), None));
    assert!(implements!(f16: SwishSlices) && implements!(i32: GapSlices));
    assert!(!implements!(f64: GapSlices) && !implements!(Float4: GapSlices));
}

mod elsewhere {
    use gentype::prelude::*;

    #[overload(types(i32), widths(2), slices)]
    pub(super) fn double(x: Gen) -> Gen {
        x + x
    }

    #[cfg(any())]
    #[overload(types(i32), slices)]
    pub(super) fn double(x: Gen) -> Gen {
        x
    }
}

#[test]
fn one_import_brings_the_function_and_its_slices() {
    use self::elsewhere::double as twice;
    assert_eq!((twice(Int2::ONE), twice::sum(&[1, 2, 3])), (Int2::splat(2), 12));
}

/// A program may have had these names before the prelude did.
mod own_names {
    use gentype::prelude::*;

    fn gather(words: &[&str]) -> String {
        words.concat()
    }

    #[overload(types(f32), slices)]
    fn compress(x: Gen) -> Gen {
        x / (1.0 + fabs(x))
    }

    #[overload(types(i32), widths(2))]
    fn reduce_add(x: Gen, by: Gen) -> Gen {
        x - by
    }

    #[test]
    fn take_precedence_over_the_prelude() {
        assert_eq!(gather(&["a", "b"]), "ab");
        assert_eq!((compress(1.0f32), compress::sum(&[1.0, 3.0])), (0.5, 1.25));
        assert_eq!(reduce_add(Int2::new(5, 6), 1), Int2::new(4, 5));
    }
}

/// Nor may a trait in scope catch a call.
mod beside_lures {
    use gentype::prelude::*;

    #[allow(unused_imports, reason = "nothing may use them")]
    use self::{by_mutable_reference::Lure as _, by_reference::Lure as _, by_value::Lure as _};

    gentype_tests::lures! { len() as_ref() into_input() map(A) update(A) sum() count() position(A) }

    #[test]
    fn the_functions_are_unchanged() {
        #[overload(types(i32), widths(2), slices)]
        fn plus(a: Gen, b: Gen) -> Gen {
            a + b
        }
        let mut out = [0; 3];
        plus::map(&[1, 2, 3], &[10, 20, 30], &mut out);
        plus::update(&mut out, 1);
        assert_eq!(plus::sum(&out, 0), 69);
    }
}

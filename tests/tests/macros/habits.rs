//! What a newcomer writes first, and that works.

use gentype::Scalar;
use gentype::prelude::*;

#[test]
fn min_and_max_are_methods_too() {
    #[overload(types(f32, i8))]
    fn bounded(x: Gen, low: Gen) -> Gen {
        x.max(low).min(Gen::ONE)
    }

    assert_eq!(bounded(Float3::new(-2.0, f32::NAN, 9.0), 0.5), Float3::new(0.5, 0.5, 1.0));
    assert_eq!((bounded(Char16::splat(-5), 0), bounded(7i8, 0)), (Char16::ZERO, 1));
    assert_eq!(Float8::ONE.max(2.0), 2.0.into());
}

#[test]
fn a_trait_of_the_users_keeps_those_names() {
    trait Largest {
        fn max(&self) -> f32;
    }

    impl Largest for Float8 {
        fn max(&self) -> f32 {
            reduce_max(*self)
        }
    }

    assert_eq!(Float8::from_fn(|lane| lane as f32).max(), 7.0);
}

#[test]
fn a_literal_follows_the_floats_that_are_added_to_it() {
    fn same<Unused: Default, T>(value: T) -> T {
        let _ = Unused::default();
        value
    }

    #[overload(types(floats))]
    fn total(values: &[Gen]) -> (f32, Gen) {
        let (mut own, step) = (Gen::ZERO, 0.5);
        let mut sum = 0.0;
        let mut halves = 0.0;
        let mut twice = 0.1;
        for &value in values {
            sum += convert_float(value.lane(0));
            twice = sum * 2.0;
            own += step;
            halves += same::<f32, _>(Gen::Elem::ONE);
        }
        (twice - sum, own + halves)
    }

    assert_eq!(total(&[f16::MAX; 3]), (196_512.0, f16::from_f32(4.5)));
}

#[test]
#[allow(deprecated, reason = "these are the warnings")]
fn a_literal_out_of_range_is_zero_or_infinity() {
    #[overload(types(f16), widths(1))]
    fn extremes(x: Gen) -> [Gen; 2] {
        [x * 1e-8, x * -1e6]
    }

    assert_eq!(extremes(f16::ONE), [f16::ZERO, f16::NEG_INFINITY]);
}

#[test]
fn one_bound_gives_a_generic_vector_its_built_ins() {
    fn mean_power<T: GenFloat + Scalar>(values: &[T], scale: T) -> T
    where
        Vector<T, 16>: GenFloat<Elem = T>,
    {
        let powers = exp(Vector::<T, 16>::from_slice(values) * scale);
        reduce_add(select(powers, scale, powers.cmp_gt(T::literal(9)))) / T::literal(16)
    }

    assert_eq!((mean_power(&[0.0f32; 16], 2.0), mean_power(&[5.0f64; 16], 2.0)), (1.0, 2.0));
}

#[test]
fn foreign_functions_and_closures_are_lifted() {
    unsafe extern "C" {
        safe fn cbrtf(x: f32) -> f32;
        fn ldexp(x: f64, exponent: i32) -> f64;
    }

    #[wrap(f32 = cbrtf, f64 = |x| x.cbrt())]
    fn third_root(x: Gen) -> Gen;

    #[wrap(f64 = ldexp)]
    unsafe fn scaled(x: Gen, exponent: Gen::With<i32>) -> Gen;

    #[wrap(integers = |a, b, table| Gen::max(a, b) + table[0] as Gen, packed(u8 = |a, b, _| a ^ b))]
    fn mixed(a: Gen, b: Gen, table: &[u8]) -> Gen;

    assert_eq!(third_root(Float2::new(8.0, -64.0)), Float2::new(2.0, -4.0));
    assert_eq!(third_root(8.0f64), 2.0);
    // SAFETY: `ldexp` takes any numbers.
    assert_eq!(unsafe { scaled(Double2::ONE, Int2::new(3, -1)) }, Double2::new(8.0, 0.5));
    assert_eq!(mixed(UChar3::new(1, 2, 3), 3, &[10]), UChar3::new(2, 1, 13));
}

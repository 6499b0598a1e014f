//! `#[overload]` on `impl` blocks, the integers that are no lanes, and what `for_each_type!` shares with those.

use std::fmt;
use std::ops::{Deref, DerefMut, Mul};

use gentype::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pair<T>(T, T);

#[overload(types(f16, f64), widths(1, 3))]
impl Pair<Gen> {
    const STEP: Gen::Elem = 0.25;
    const BYTES: usize = match Gen {
        (f16, scalar) => 4,
        _ => 2 * size_of::<Gen>(),
    };

    const fn first(self) -> Gen {
        self.0
    }

    fn halved(mut self, (times, _): (u32, ())) -> Self {
        for _ in 0..times {
            self = Self(self.0 * 0.5, self.1 * 0.5 + Self::STEP);
        }
        self
    }

    fn second_mut(&mut self) -> &mut Gen {
        &mut self.1
    }

    fn both(self) -> impl Iterator<Item = Gen> {
        [self.first(), self.halved((0, ())).1].into_iter()
    }

    #[dispatch]
    fn total(&self) -> Gen {
        self.both().fold(Gen::ZERO, |sum, part| sum + part)
    }
}

#[test]
fn an_inherent_block_has_constants_literals_and_every_kind_of_method() {
    let mut pair = Pair(Half3::ONE, Half3::ONE).halved((2, ()));
    *pair.second_mut() += f16::ONE;
    assert_eq!(pair, Pair(Half3::literal(0.25), Half3::literal(1.625)));
    assert_eq!(Pair(2.0f64, 3.0).total(), 5.0);
    assert_eq!([Pair::<f16>::BYTES, Pair::<Double3>::BYTES], [4, 64]);
}

#[overload(types(u8, f32), any_width)]
impl<R: OneOf<Gen, Gen::Elem>> Mul<R> for Pair<Gen> {
    type Output = Pair<Gen::Unsigned>;

    fn mul(self, by: R) -> Self::Output {
        Pair((self.0 * by).as_unsigned(), (self.1 * by).as_unsigned())
    }
}

#[overload(types(u8), widths(1, 2))]
impl<'a> std::ops::Sub<&'a Pair<Gen>> for &Pair<Gen> {
    type Output = Gen;

    fn sub(self, other: &'a Pair<Gen>) -> Self::Output {
        self.0 - other.1
    }
}

#[overload(types(u8), widths(1, 2))]
impl Deref for Pair<Gen> {
    type Target = Gen;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

#[overload(types(u8), widths(1, 2))]
impl DerefMut for Pair<Gen> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[dispatch]
#[overload(types(u8), widths(1, 2))]
impl fmt::Display for Pair<Gen> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?} sums to {}", self.0 + self.1)
    }
}

#[test]
fn a_trait_block_has_gen_anywhere_and_the_rules_of_vectors() {
    let mut pair = Pair(200u8, 100);
    assert_eq!(pair * 3, Pair(88, 44));
    assert_eq!(Pair(Float8::ONE, Float8::ZERO) * 2.0f32, Pair(UInt8::splat(1 << 30), UInt8::ZERO));
    assert_eq!(pair.to_string(), "Pair(200, 100) sums to 44");
    *pair = 1;
    let (left, right) = (&pair, &Pair(0u8, 2));
    assert_eq!(left - right, 255);
}

trait Fold: Sized {
    type Bits;
    const LOW: Self;

    fn folded(self) -> Self;

    fn edges(self) -> [Self; 4];

    fn bits(&self) -> Self::Bits;
}

#[overload(types(integers, usize, i128), widths(1))]
impl Fold for Gen {
    type Bits = Gen::Unsigned;
    const LOW: Self = Gen::ONE;

    fn folded(self) -> Self {
        match Gen {
            u8 => self + 200,
            integers => self ^ (self >> 1),
            _ => Gen::LANES as Gen + Gen::ZERO,
        }
    }

    fn edges(self) -> [Self; 4] {
        [self + Gen::MAX, self << (Gen::LANE_BITS + 1), self / Gen::ZERO, -self]
    }

    fn bits(&self) -> Self::Bits {
        *self as Gen::Unsigned
    }
}

#[test]
fn lone_integers_are_in_no_set_and_follow_the_rules() {
    assert_eq!((100u8.folded(), 6i64.folded(), 6usize.folded(), i128::LOW.folded()), (44, 5, 1, 1));
    assert_eq!(3usize.edges(), [2, 6, 0, usize::MAX - 2]);
    assert_eq!(3i128.edges(), [i128::MIN + 2, 6, 0, -3]);
    assert_eq!((-1i128).bits(), u128::MAX);
}

#[test]
fn a_function_takes_lone_integers_too() {
    #[overload(types(i32, isize, i128), alias(unsigned))]
    fn gap(a: Gen, b: Gen) -> Gen {
        a - b
    }

    assert_eq!((gap(1usize, 2), gap(0u128, 1), gap(5isize, 7)), (usize::MAX, u128::MAX, -2));
    assert_eq!(gap(Int2::new(1, 5), 2), Int2::new(-1, 3));
}

#[test]
fn alias_and_widen_forward_each_method() {
    trait Half: Sized {
        const MARK: Self;

        fn half(self) -> Self;

        fn halve(&mut self) -> Option<Self>;
    }

    #[overload(types(i8), widths(1, 2), alias(unsigned))]
    impl Half for Gen {
        const MARK: Self = Gen::MIN;

        fn half(self) -> Self {
            self >> 1
        }

        fn halve(&mut self) -> Option<Self> {
            Some(std::mem::replace(self, self.half()))
        }
    }

    trait Hypot {
        fn norm(self, other: Self) -> Self;
    }

    #[overload(types(f32), widths(1, 4), widen(f16 = f32))]
    impl Hypot for Gen {
        fn norm(self, other: Self) -> Self {
            match Gen {
                f32 => sqrt(self * self + other * other),
            }
        }
    }

    let mut bytes = UChar2::new(0x80, 6);
    assert_eq!(
        (bytes.halve(), bytes, u8::MARK),
        (Some(UChar2::new(0x80, 6)), UChar2::new(0xC0, 3), 0x80)
    );
    assert_eq!(Half4::literal(3000).norm(Half4::literal(4000)), Half4::literal(5000));
}

#[test]
fn for_each_type_matches_on_the_type() {
    let mut seen = Vec::new();
    for_each_type! {
        types(f32, u128), widths(1, 2);
        seen.push(match Gen { (f32, vector) => Gen::ONE.y.to_string(), _ => "$type".to_owned() });
    }
    for_each_type!(types(u8), widths(2); seen.push(match Gen::LANES { 2 => "two", _ => "" }.to_owned()););
    assert_eq!(seen, ["f32", "1", "u128", "two"]);
}

/// Each block has two types, so that its bodies pass through the gate.
mod meaning {
    #![deny(unsafe_code, warnings)]

    use std::cell::RefCell;

    use gentype::prelude::*;

    struct Noisy<'a>(&'a RefCell<Vec<u8>>, u8);

    impl Drop for Noisy<'_> {
        fn drop(&mut self) {
            self.0.borrow_mut().push(self.1);
        }
    }

    #[derive(Debug, PartialEq)]
    enum Shape<T> {
        X(T),
        Other,
    }

    #[overload(types(f32, f64), widths(1))]
    impl Shape<Gen> {
        fn logs(&self, log: &RefCell<Vec<u8>>, _: Noisy<'_>, (_kept, _): (Noisy<'_>, Noisy<'_>)) {
            log.borrow_mut().push(0);
        }

        fn size(self, argument1: u8, _: u8) -> Gen {
            match self {
                Self::X(x) => x * Gen::from(argument1),
                Self::Other => 0.0,
            }
        }

        #[allow(unsafe_code)]
        fn read(value: &Gen) -> Gen {
            // SAFETY: it is a reference.
            unsafe { std::ptr::read(value) }
        }

        fn unwritten(&self) -> Gen {
            todo!()
        }

        fn name(&self) -> &'static str {
            stringify!(self)
        }
    }

    struct Length<T> {
        value: T,
    }

    #[overload(types(f32, f64), widths(1, 2))]
    impl<R: OneOf<Gen, Length<Gen>>> std::ops::Add<R> for Length<Gen> {
        type Output = Length<Gen>;

        fn add(self, other: R) -> Self::Output {
            let other = match R {
                Gen => other,
                Length::<Gen> => other.value,
            };
            Self::Output { value: self.value + other }
        }
    }

    #[test]
    fn a_method_means_what_it_would_without_the_macro() {
        let (log, shape) = (RefCell::default(), Shape::X(2.0f32));
        shape.logs(&log, Noisy(&log, 3), (Noisy(&log, 1), Noisy(&log, 2)));
        assert_eq!(log.into_inner(), [0, 1, 2, 3]);
        assert_eq!(
            (shape.name(), shape.size(3, 0), Shape::<f64>::Other.size(1, 1)),
            ("self", 6.0, 0.0)
        );
        assert_eq!(
            (Length { value: 1.0f32 } + Shape::<f32>::read(&2.0) + Length { value: 4.0 }).value,
            7.0
        );
    }
}

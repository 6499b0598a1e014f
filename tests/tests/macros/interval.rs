//! Interval arithmetic for every float type and width, against plain `f64` code.

use std::ops::{Add, Div, Mul, Neg, Sub};

use gentype::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Interval<V> {
    lo: V,
    hi: V,
}

#[dispatch]
impl<V: GenFloat> Interval<V> {
    fn new(a: V, b: V) -> Self {
        Self { lo: min(a, b), hi: max(a, b) }
    }

    fn sqrt(self) -> Self {
        Self { lo: sqrt_rtn(max(self.lo, V::literal(0))), hi: sqrt_rtp(self.hi) }
    }

    fn contains(self, x: V) -> V::Mask {
        self.lo.cmp_le(x) & x.cmp_le(self.hi)
    }

    fn width(self) -> V {
        sub_rtp(self.hi, self.lo)
    }

    fn hull(self, other: Self) -> Self {
        Self { lo: min(self.lo, other.lo), hi: max(self.hi, other.hi) }
    }

    fn convert<W: GenFloat>(self) -> Interval<W>
    where
        V: SameWidth<W>,
    {
        Interval { lo: convert_rtn(self.lo), hi: convert_rtp(self.hi) }
    }

    /// The hull of `f` at the four pairs of ends.
    fn corners(self, b: Self, f: impl Fn(V, V) -> Self) -> Self {
        f(self.lo, b.lo).hull(f(self.lo, b.hi)).hull(f(self.hi, b.lo)).hull(f(self.hi, b.hi))
    }
}

#[dispatch]
impl<V: GenFloat> Neg for Interval<V> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo }
    }
}

#[dispatch]
impl<V: GenFloat> Add for Interval<V> {
    type Output = Self;
    fn add(self, b: Self) -> Self {
        Self { lo: add_rtn(self.lo, b.lo), hi: add_rtp(self.hi, b.hi) }
    }
}

#[dispatch]
impl<V: GenFloat> Sub for Interval<V> {
    type Output = Self;
    fn sub(self, b: Self) -> Self {
        Self { lo: sub_rtn(self.lo, b.hi), hi: sub_rtp(self.hi, b.lo) }
    }
}

#[dispatch]
impl<V: GenFloat> Mul for Interval<V> {
    type Output = Self;
    fn mul(self, b: Self) -> Self {
        self.corners(b, |x, y| Self { lo: mul_rtn(x, y), hi: mul_rtp(x, y) })
    }
}

#[dispatch]
impl<V: GenFloat> Div for Interval<V> {
    type Output = Self;
    fn div(self, b: Self) -> Self {
        let q = self.corners(b, |x, y| Self { lo: div_rtn(x, y), hi: div_rtp(x, y) });
        let (pole, infinity) = (b.contains(V::literal(0)), V::literal(INFINITY));
        Self { lo: select(q.lo, -infinity, pole), hi: select(q.hi, infinity, pole) }
    }
}

#[dispatch]
fn arithmetic<V: GenFloat>(a: Interval<V>, b: Interval<V>) -> [Interval<V>; 5] {
    [a + b, a - b, a * b, a / b, a.sqrt()]
}

/// A rounded `f64`, and a number with the sign of what rounding left out.
type Exact = (f64, f64);

fn sum(a: f64, b: f64) -> Exact {
    let s = a + b;
    (s, (a - (s - (s - a))) + (b - (s - a)))
}

fn product(a: f64, b: f64) -> Exact {
    (a * b, a.mul_add(b, -(a * b)))
}

fn quotient(a: f64, b: f64) -> Exact {
    (a / b, (-a / b).mul_add(b, a) * b)
}

fn root(a: f64) -> Exact {
    (a.sqrt(), (-a.sqrt()).mul_add(a.sqrt(), a))
}

/// The tightest bounds on `values` that have `digits` significant bits.
fn enclose(digits: u32, values: &[Exact]) -> (f64, f64) {
    let down = |x: f64, rest: f64| {
        let x = if rest < 0.0 { x.next_down() } else { x };
        let (bits, low) = (x.to_bits(), (1 << (53 - digits)) - 1);
        f64::from_bits(if x < 0.0 { bits + low } else { bits } & !low)
    };
    values.iter().fold((f64::MAX, f64::MIN), |(lo, hi), &(x, rest)| {
        (lo.min(down(x, rest)), hi.max(-down(-x, -rest)))
    })
}

fn check<V: GenFloat>(digits: u32) {
    // Either sign, and far from underflow and overflow in half.
    let mut state = 1u64;
    let mut number = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let x = (state >> 11) as f64 / (1u64 << 49) as f64 - 8.0;
        V::Elem::literal(x + 0.25f64.copysign(x))
    };
    for _ in 0..50 {
        let [w, x, y, z] = [(); 4].map(|()| V::from_fn(|_| number()));
        let (a, b) = (Interval::new(w, x), Interval::new(y, z));
        assert!(all(a.hull(b).contains(w) & a.hull(b).contains(z) & (-a).contains(-x)));
        assert!(!any(a.contains(a.hi + V::literal(1))));
        let results = arithmetic(a, b);
        for i in 0..V::LANES {
            let ends =
                |v: Interval<V>| (convert_double(v.lo.lane(i)), convert_double(v.hi.lane(i)));
            let ((a0, a1), (b0, b1)) = (ends(a), ends(b));
            let corners = |f: fn(f64, f64) -> Exact| {
                enclose(digits, &[f(a0, b0), f(a0, b1), f(a1, b0), f(a1, b1)])
            };
            let [added, subtracted, multiplied, divided, rooted] = results.map(ends);
            assert_eq!(added, corners(sum));
            assert_eq!(subtracted, corners(|x, y| sum(x, -y)));
            assert_eq!(multiplied, corners(product));
            let whole = (f64::NEG_INFINITY, f64::INFINITY);
            assert_eq!(divided, if b0 * b1 < 0.0 { whole } else { corners(quotient) });
            if a1 > 0.0 {
                assert_eq!(rooted, enclose(digits, &[root(a0.max(0.0)), root(a1)]));
            }
            if a1 - a0 > 1e-3 {
                assert_eq!(convert_double(a.width().lane(i)), enclose(digits, &[sum(a1, -a0)]).1);
            }
        }
    }
}

#[test]
fn arithmetic_gives_the_tightest_bounds() {
    for_each_type! {
        types(floats), widths(1, 3, 8);
        check::<Gen>(Gen::Elem::MANTISSA_DIGITS);
    }
}

#[test]
fn conversion_rounds_outward() {
    let wide = Interval::new(Double2::new(0.1, -7.3), Double2::new(0.2, 1000.1));
    let (float, half) = (wide.convert::<Float2>(), wide.convert::<Half2>());
    for i in 0..2 {
        let ends = [(wide.lo[i], 0.0), (wide.hi[i], 0.0)];
        assert_eq!((float.lo[i].into(), float.hi[i].into()), enclose(24, &ends));
        assert_eq!((half.lo[i].into(), half.hi[i].into()), enclose(11, &ends));
    }
    assert_eq!(half.convert::<Double2>().convert(), half);
    assert_eq!(Interval::new(1e6, 1e6).convert(), Interval::new(f16::MAX, f16::INFINITY));
}

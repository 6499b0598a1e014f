//! A dot product of intervals of either sign, against `inari`.

use gentype::prelude::*;

use crate::data::{Buffer, inputs};
use crate::report::{Agreement, Limit, Peer, Report};

unsafe extern "C" {
    fn inari_prepare(intervals: *mut Double2, length: usize);
    fn inari_dot(x: *const Double2, y: *const Double2, length: usize, bounds: &mut Double2);
}

#[derive(Clone, Copy)]
struct Interval<V> {
    low: V,
    high: V,
}

impl<V: GenFloat> Interval<V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { low: add_rtn(self.low, other.low), high: add_rtp(self.high, other.high) }
    }

    /// Each bound of a product of finite intervals is at one of two corners, which the signs of
    /// `other` pick.
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let (low_negative, high_negative) =
            (other.low.cmp_lt(V::literal(0)), other.high.cmp_lt(V::literal(0)));
        let a = mul_rtn(select(self.low, self.high, low_negative), other.low);
        let b = mul_rtn(select(self.low, self.high, high_negative), other.high);
        let c = mul_rtp(select(self.high, self.low, low_negative), other.low);
        let d = mul_rtp(select(self.high, self.low, high_negative), other.high);
        Self { low: select(b, a, a.cmp_lt(b)), high: select(d, c, c.cmp_gt(d)) }
    }
}

/// Sums in eight interleaved parts and then adds those in order, as the peer does.
#[dispatch]
fn dot(x: &[Interval<Double8>], y: &[Interval<Double8>]) -> Double2 {
    let mut parts = Interval { low: Double8::ZERO, high: Double8::ZERO };
    for (&x, &y) in x.iter().zip(y) {
        parts = parts.plus(x.times(y));
    }
    let mut total = Interval { low: 0.0, high: 0.0 };
    for (low, high) in parts.low.into_iter().zip(parts.high) {
        total = total.plus(Interval { low, high });
    }
    Double2::new(total.low, total.high)
}

/// The same intervals in inari's form.
fn for_inari(intervals: &[Interval<Double8>]) -> Buffer<Double2> {
    let mut pairs = Buffer::zeroed(8 * intervals.len());
    let bounds = intervals.iter().flat_map(|interval| interval.low.into_iter().zip(interval.high));
    pairs.iter_mut().zip(bounds).for_each(|(pair, bounds)| *pair = Double2::from(bounds));
    // SAFETY: this is a slice of that length, and a `Double2` is aligned to 16 bytes.
    unsafe { inari_prepare(pairs.as_mut_ptr(), pairs.len()) };
    pairs
}

pub fn run(report: &mut Report) {
    let [x, y, widths] = inputs::<Double8>(-1.0, 1.0);
    let [x, y]: [Vec<_>; 2] = [x, y].map(|lows| {
        let widen =
            |(&low, &width): (&Double8, &Double8)| Interval { low, high: low + fabs(width) / 64.0 };
        lows.iter().zip(&widths[..]).map(widen).collect()
    });
    let (their_x, their_y) = (for_inari(&x), for_inari(&y));
    let length = their_x.len();
    // SAFETY: both are prepared slices of that length.
    let run = |out: &mut [Double2]| unsafe {
        inari_dot(their_x.as_ptr(), their_y.as_ptr(), length, &mut out[0])
    };
    let peer = Peer {
        name: "inari, native",
        limit: Limit::Speed(10.0),
        agreement: Agreement::SameBits,
        run,
    };
    report.section("Intervals");
    report.row_of("interval dot product", 1, length, |out| out[0] = dot(&x, &y), peer);
}

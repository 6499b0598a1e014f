//! Values as raw bits, so that little code is compiled for each function.

use gentype::prelude::*;

/// Room for any vector's lanes.
pub type Lanes = [u64; 16];

/// What a lane holds.
#[derive(Clone, Copy)]
pub struct Format {
    pub bits: u32,
    pub is_float: bool,
}

impl Format {
    #[inline(never)]
    pub fn of<V: Primitive>() -> Self {
        Self { bits: V::LANE_BITS, is_float: V::Elem::literal(0.5) != V::Elem::ZERO }
    }

    pub const fn top_bit(self) -> u64 {
        1 << (self.bits - 1)
    }

    pub const fn fraction_bits(self) -> u32 {
        match self.bits {
            16 => 10,
            32 => 23,
            _ => 52,
        }
    }

    pub const fn infinity(self) -> u64 {
        self.top_bit() - (1 << self.fraction_bits())
    }

    /// The bits, with every NaN made the same.
    pub const fn canonical(self, bits: u64) -> u64 {
        if self.is_float && bits & !self.top_bit() > self.infinity() { u64::MAX } else { bits }
    }
}

/// The value whose lanes have the low bits of these.
#[inline(never)]
pub fn load<V: Primitive>(lanes: &[u64]) -> V {
    V::from_unsigned(Gentype::from_fn(|lane| Gentype::literal(lanes[lane])))
}

/// A function's results, one or two of them.
pub struct Results {
    pub count: usize,
    pub lanes: [Lanes; 2],
}

/// A computed value.
#[inline(never)]
pub fn value<V: Primitive>(result: V) -> Results {
    let (format, mut results) = (Format::of::<V>(), bits(result));
    for lane in &mut results.lanes[0][..V::LANES] {
        *lane = format.canonical(*lane);
    }
    results
}

/// A value whose every bit is promised, even if it is a NaN.
#[inline(never)]
pub fn bits<V: Primitive>(result: V) -> Results {
    let (mut lanes, result) = ([[0; 16]; 2], result.as_unsigned());
    for (raw, &lane) in lanes[0].iter_mut().zip(result.lanes()) {
        *raw = u64::literal(lane);
    }
    Results { count: V::LANES, lanes }
}

/// Two computed values of one width.
#[inline(never)]
pub fn pair<A: Primitive, B: Primitive>((first, second): (A, B)) -> Results {
    Results { count: A::LANES, lanes: [value(first).lanes[0], value(second).lanes[0]] }
}

/// The result of a test on a `V`, which is the same for a `bool` as for a lane.
#[inline(never)]
pub fn mask<V: GenNumber + Primitive>(holds: V::Mask) -> Results {
    bits(select(V::ZERO, V::ONE, holds))
}

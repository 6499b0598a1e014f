//! Floats and doubles.

use core::arch::aarch64::*;

use crate::Primitive;
use crate::arch::registers::{Register, assemble, piece, piece_count};
use crate::arch::target::fpcr;
use crate::types::cast::cast;
use crate::types::mode::{Mode, Rounding};

#[inline]
#[target_feature(enable = "neon")]
pub fn fma<V: Primitive>(a: V, b: V, c: V) -> V {
    if const { V::LANES == 1 } {
        let (a, b, c) = (a.lane(0), b.lane(0), c.lane(0));
        V::splat(if const { V::LANE_BITS == 32 } {
            cast(vfmas_lane_f32::<0>(cast(c), cast(a), vdup_n_f32(cast(b))))
        } else {
            cast(vfmad_laneq_f64::<0>(cast(c), cast(a), vdupq_n_f64(cast(b))))
        })
    } else if const { V::LANE_BITS == 32 } {
        assemble(|at| vfmaq_f32(piece(&c, at), piece(&a, at), piece(&b, at)))
    } else {
        assemble(|at| vfmaq_f64(piece(&c, at), piece(&a, at), piece(&b, at)))
    }
}

#[inline(always)]
pub fn directed_fma<V: Primitive>(mode: Mode, a: V, b: V, c: V) -> V {
    if const { V::LANE_BITS == 32 } {
        by_pairs([a, b, c], |a, b, c| fpcr::fma_floats(mode, a, b, c))
    } else {
        by_pairs([a, b, c], |a, b, c| fpcr::fma_doubles(mode, a, b, c))
    }
}

/// Applies an operation to two registers at a time. A lone one is both of its pair.
#[inline(always)]
pub fn by_pairs<R: Register, V: Primitive>(
    [a, b, c]: [V; 3],
    operation: impl Fn([R; 2], [R; 2], [R; 2]) -> [R; 2],
) -> V {
    let mut second = None;
    assemble(
        #[inline(always)]
        |at| {
            second.take().unwrap_or_else(|| {
                let pair = |x| [piece(x, at), piece(x, (at + 1) % piece_count::<R, V>())];
                let [low, high] = operation(pair(&a), pair(&b), pair(&c));
                second = Some(high);
                low
            })
        },
    )
}

/// Returns a function of the standard library applied to a scalar. That is the same instruction, in
/// a form that LLVM can vectorise a loop of.
macro_rules! if_scalar {
    (|$x:ident| $result:expr) => {
        #[cfg(feature = "std")]
        if const { V::LANES == 1 } {
            return V::splat(if const { V::LANE_BITS == 32 } {
                let $x: f32 = cast($x.lane(0));
                cast($result)
            } else {
                let $x: f64 = cast($x.lane(0));
                cast($result)
            });
        }
    };
}

#[inline]
#[target_feature(enable = "neon")]
pub fn sqrt<V: Primitive>(x: V) -> V {
    if_scalar!(|x| x.sqrt());
    if const { V::LANE_BITS == 32 } {
        assemble(|at| vsqrtq_f32(piece(&x, at)))
    } else {
        assemble(|at| vsqrtq_f64(piece(&x, at)))
    }
}

#[inline]
#[target_feature(enable = "neon")]
pub fn whole<R: Rounding, V: Primitive>(x: V) -> V {
    if_scalar!(|x| match R::MODE {
        Mode::NearestEven => x.round_ties_even(),
        Mode::TowardZero => x.trunc(),
        Mode::Upward => x.ceil(),
        Mode::Downward => x.floor(),
    });
    macro_rules! round {
        ($nearest:ident, $toward_zero:ident, $upward:ident, $downward:ident) => {
            assemble(|at| match R::MODE {
                Mode::NearestEven => $nearest(piece(&x, at)),
                Mode::TowardZero => $toward_zero(piece(&x, at)),
                Mode::Upward => $upward(piece(&x, at)),
                Mode::Downward => $downward(piece(&x, at)),
            })
        };
    }
    if const { V::LANE_BITS == 32 } {
        round!(vrndnq_f32, vrndq_f32, vrndpq_f32, vrndmq_f32)
    } else {
        round!(vrndnq_f64, vrndq_f64, vrndpq_f64, vrndmq_f64)
    }
}

//! Vector math beside SLEEF, glibc's libmvec and `wide`.

use std::ffi::c_void;

use bytemuck::{Pod, cast};
use gentype::prelude::*;
use wide::{f32x4, f32x8, f64x4};

use crate::data::{Buffer, fill, inputs};
use crate::report::{Agreement, Limit, Peer, Report};

/// Takes two inputs and an output, each of this many vectors of 32 bytes.
type Loop = unsafe extern "C" fn(*const c_void, *const c_void, *mut c_void, usize);

/// The two sides' limits, added.
const WITHIN_LIMITS: Agreement = Agreement::Ulps(8);
/// `wide` states no limit, and loses digits near the zeros of a sine and in a large power.
const ROUGHLY: Agreement = Agreement::Ulps(1 << 10);

pub fn run(report: &mut Report) {
    inside_dispatch(report);
    outside_dispatch(report);
}

/// A first operand from `low` to `high`, and a second that suits a power.
fn operands<V: Primitive + Pod>([low, high]: [f64; 2]) -> (Buffer<V>, Buffer<V>) {
    let ([x, ..], [_, y, _]) = (inputs(low, high), inputs(-5.0, 5.0));
    (x, y)
}

fn against_fastest<V: Primitive + Pod>(
    report: &mut Report,
    name: &str,
    range: [f64; 2],
    ours: fn(&[V], &[V], &mut [V]),
    [sleef, glibc, wide]: [Loop; 3],
) -> Option<f64> {
    const { assert!(size_of::<V>() == 32) };
    let (x, y) = &operands::<V>(range);
    let side = |peer: Loop| {
        move |out: &mut [V]| {
            assert!(out.len() == x.len() && out.len() == y.len());
            // SAFETY: the three slices are separate, equally long, and of the peer's vector type.
            unsafe { peer(x.as_ptr().cast(), y.as_ptr().cast(), out.as_mut_ptr().cast(), x.len()) }
        }
    };
    report.race(
        name,
        [x.len(), x.len() * V::LANES],
        &|out| ours(x, y, out),
        &[
            ("SLEEF", WITHIN_LIMITS, &side(sleef)),
            ("libmvec", WITHIN_LIMITS, &side(glibc)),
            ("wide, native", ROUGHLY, &side(wide)),
        ],
        Limit::Speed(1.0),
    )
}

fn inside_dispatch(report: &mut Report) {
    let mut speeds = Vec::new();
    macro_rules! rows {
        ($($function:ident($($operand:ident),*) on $range:expr;)*) => {$(
            for_each_type!(types(f32), widths(8); row!($function($($operand),*), $range, Gen, float););
            for_each_type!(types(f64), widths(4); row!($function($($operand),*), $range, Gen, double););
        )*};
    }
    macro_rules! row {
        ($function:ident($x:ident $(, $y:ident)?), $range:expr, $V:ty, $element:ident) => {{
            #[dispatch]
            #[inline(never)]
            fn ours(x: &[$V], y: &[$V], out: &mut [$V]) {
                for ((out, &$x), &_y) in out.iter_mut().zip(x).zip(y) {
                    $(let $y = _y;)?
                    *out = $function($x $(, $y)?);
                }
            }
            let peers = [peer!("sleef", $function, $element), peer!("glibc", $function, $element), peer!("wide", $function, $element)];
            let name = concat!(stringify!($function), " on ", stringify!($element), "s");
            speeds.extend(against_fastest(report, name, $range, ours, peers));
        }};
    }
    macro_rules! peer {
        ($library:literal, $function:ident, $element:ident) => {{
            unsafe extern "C" {
                #[link_name = concat!($library, "_", stringify!($function), "_", stringify!($element))]
                fn peer(x: *const c_void, y: *const c_void, out: *mut c_void, length: usize);
            }
            peer as Loop
        }};
    }
    report.section("math inside #[dispatch]");
    rows! {
        sin(x) on [-10.0, 10.0];
        cos(x) on [-10.0, 10.0];
        exp(x) on [-50.0, 50.0];
        log(x) on [0.01, 1000.0];
        pow(x, y) on [0.01, 100.0];
        tanh(x) on [-5.0, 5.0];
    }
    report.mean(&speeds, 1.2);
}

fn outside_dispatch(report: &mut Report) {
    macro_rules! rows {
        ($(|$x:ident, $y:ident| $function:ident $arguments:tt, $theirs:expr, $range:expr;)*) => {$(
            rows!(Float4, f32x4, |$x, $y| $function $arguments, $theirs, $range);
            rows!(Float8, f32x8, |$x, $y| $function $arguments, $theirs, $range);
            rows!(Double4, f64x4, |$x, $y| $function $arguments, $theirs, $range);
        )*};
        ($V:ty, $W:ty, |$x:ident, $y:ident| $function:ident $arguments:tt, $theirs:expr, $range:expr) => {{
            let (x, y) = operands::<$V>($range);
            let ($x, $y, unused) = (&*x, &*y, &*y);
            report.row(
                concat!("plain ", stringify!($function), " on ", stringify!($V)),
                x.len(),
                |out: &mut [$V]| fill!(out, |$x, $y, unused| $function $arguments),
                Peer {
                    name: "wide",
                    limit: Limit::Speed(1.0),
                    agreement: ROUGHLY,
                    run: |out: &mut [$V]| fill!(out, |$x, $y, unused| {
                        let [$x, $y]: [$W; 2] = cast([$x, $y]);
                        let _ = $y;
                        cast($theirs)
                    }),
                },
            );
        }};
    }
    report.section("math outside #[dispatch]");
    rows! {
        |x, y| sin(x), x.sin(), [-10.0, 10.0];
        |x, y| cos(x), x.cos(), [-10.0, 10.0];
        |x, y| tan(x), x.tan(), [-10.0, 10.0];
        |x, y| asin(x), x.asin(), [-1.0, 1.0];
        |x, y| atan(x), x.atan(), [-5.0, 5.0];
        |x, y| atan2(x, y), x.atan2(y), [-5.0, 5.0];
        |x, y| exp(x), x.exp(), [-50.0, 50.0];
        |x, y| log(x), x.ln(), [0.01, 1000.0];
        |x, y| log2(x), x.log2(), [0.01, 1000.0];
        |x, y| pow(x, y), x.powf_simd(y), [0.01, 100.0];
        |x, y| cbrt(x), x.cbrt(), [-100.0, 100.0];
        |x, y| sinh(x), x.sinh(), [-5.0, 5.0];
        |x, y| tanh(x), x.tanh(), [-5.0, 5.0];
    }
}

//! gentype against `wide`, `half`, the standard library, and its own code written for one type.

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;
use wide::{f32x4, f32x8, f64x4, i32x8, u8x16};

use super::{COEFFICIENTS, polynomial};
use crate::data::{fill, inputs};
use crate::report::{Agreement, Limit, Peer, Report};

/// One row, each side a function with its own attribute, element type and statement.
macro_rules! row {
    ($report:ident, $name:expr, $peer:literal, $limit:expr, $agreement:expr, $range:expr,
     |$a:ident, $b:ident, $c:ident, $out:ident|
     #[$our_mode:meta] $ours:ty => $our_work:expr, #[$their_mode:meta] $theirs:ty => $their_work:expr) => {{
        #[$our_mode]
        fn ours($a: &[$ours], $b: &[$ours], $c: &[$ours], $out: &mut [$ours]) {
            $our_work;
        }

        #[$their_mode]
        fn theirs($a: &[$theirs], $b: &[$theirs], $c: &[$theirs], $out: &mut [$theirs]) {
            $their_work;
        }

        let [a, b, c] = inputs::<$ours>($range.start, $range.end);
        let run = |out: &mut [$ours]| {
            theirs(cast_slice(&a), cast_slice(&b), cast_slice(&c), cast_slice_mut(out))
        };
        let peer = Peer { name: $peer, limit: $limit, agreement: $agreement, run };
        $report.row($name, a.len(), |out| ours(&a, &b, &c, out), peer);
    }};
}

macro_rules! operators_row {
    ($report:ident, $ours:ident, $theirs:ty, |$a:ident, $b:ident, $c:ident| $value:expr) => {
        row!($report, concat!("operators, ", stringify!($ours)), "wide", Limit::Time(1.2),
            Agreement::SameBits, 0.0..255.0, |$a, $b, $c, out|
            #[inline(never)] $ours => fill!(out, |$a, $b, $c| $value),
            #[inline(never)] $theirs => fill!(out, |$a, $b, $c| $value))
    };
}

macro_rules! mul_add_row {
    ($report:ident, $name:literal, #[$mode:meta] $ours:ty, |$a:ident, $b:ident, $c:ident, $out:ident| $work:expr) => {
        row!($report, $name, "f32::mul_add", Limit::Speed(1.0), Agreement::SameBits, -2.0..2.0,
            |$a, $b, $c, $out|
            #[$mode] $ours => $work,
            #[inline(never)] f32 => fill!($out, |$a, $b, $c| $a.mul_add($b, $c)))
    };
}

#[overload(types(floats))]
fn ease(a: Gen, b: Gen, t: Gen) -> Gen {
    let t = clamp(t, 0.0, 1.0);
    fma(t * t * (3.0 - 2.0 * t), b - a, a)
}

macro_rules! ease_row {
    ($report:ident, $ty:ident) => {
        row!($report, concat!("#[overload], ", stringify!($ty)), "written for the type", Limit::Time(1.0),
            Agreement::SameBits, -0.5..1.5, |a, b, c, out|
            #[dispatch] $ty => fill!(out, |a, b, c| ease(a, b, c)),
            #[dispatch] $ty => fill!(out, |a, b, c| {
                let t = clamp(c, 0.0, 1.0);
                fma(t * t * (3.0 - 2.0 * t), b - a, a)
            }))
    };
}

fn wide_polynomial(x: f32x8) -> f32x8 {
    let [first, rest @ ..] = COEFFICIENTS.map(|coefficient| f32x8::splat(coefficient as f32));
    rest.into_iter().fold(first, |total, next| total.mul_add(x, next))
}

#[rustfmt::skip]
pub fn run(report: &mut Report) {
    report.section("Inside #[dispatch], against libraries");
    row!(report, "polynomial, Float8", "wide", Limit::Speed(2.0), Agreement::Ulps(4), 0.0..2.0,
        |a, b, c, out|
        #[dispatch] Float8 => fill!(out, |a, b, c| polynomial(a)),
        #[inline(never)] f32x8 => fill!(out, |a, b, c| wide_polynomial(a)));
    row!(report, "fma, Half8", "half, through f32", Limit::Speed(15.0), Agreement::Ulps(1), -2.0..2.0,
        |a, b, c, out|
        #[dispatch] Half8 => fill!(out, |a, b, c| fma(a, b, c)),
        #[inline(never)] f16 => fill!(out, |a, b, c| f16::from_f32(a.to_f32() * b.to_f32() + c.to_f32())));
    ease_row!(report, Float8);
    ease_row!(report, Double4);
    ease_row!(report, f32);
    mul_add_row!(report, "fma in a closure, Float8", #[dispatch] Float8, |a, b, c, out| {
        out.iter_mut().zip(a).zip(b).zip(c).for_each(|(((out, &a), &b), &c)| *out = fma(a, b, c));
    });
    mul_add_row!(report, "fma and collect, Float8", #[dispatch] Float8, |a, b, c, out| {
        let all: Vec<_> = a.iter().zip(b).zip(c).map(|((&a, &b), &c)| fma(a, b, c)).collect();
        out.copy_from_slice(&all);
    });
    mul_add_row!(report, "fma and collect, f32", #[dispatch] f32, |a, b, c, out| {
        let all: Vec<_> = a.iter().zip(b).zip(c).map(|((&a, &b), &c)| fma(a, b, c)).collect();
        out.copy_from_slice(&all);
    });

    report.section("Outside #[dispatch]");
    operators_row!(report, Float4, f32x4, |a, b, c| (a + b) * c - a);
    operators_row!(report, Float8, f32x8, |a, b, c| (a + b) * c - a);
    operators_row!(report, Float16, f32x8, |a, b, c| (a + b) * c - a);
    operators_row!(report, Double4, f64x4, |a, b, c| (a + b) * c - a);
    operators_row!(report, Int8, i32x8, |a, b, c| ((a + b) * c) ^ (a >> 3));
    operators_row!(report, UChar16, u8x16, |a, b, c| ((a + b) ^ c) - (a & b));
    mul_add_row!(report, "fma, f32", #[inline(never)] f32, |a, b, c, out| fill!(out, |a, b, c| fma(a, b, c)));
    mul_add_row!(report, "fma, Float4", #[inline(never)] Float4, |a, b, c, out| fill!(out, |a, b, c| fma(a, b, c)));
    mul_add_row!(report, "fma, Float8", #[inline(never)] Float8, |a, b, c, out| fill!(out, |a, b, c| fma(a, b, c)));
}

//! That each built-in exists for every type that OpenCL gives it. This file only has to compile.

#![allow(dead_code)]

use gentype::With;
use gentype::prelude::*;

fn float_builtins<V: GenFloat>(x: V, lane: V::Elem, n: With<V, i32>) {
    let _: [V; 8] =
        [round(x), logb(x), erfc(x), tgamma(x), lgamma(x), sign(x), degrees(x), radians(x)];
    let _: [V; 6] =
        [fdim(x, x), maxmag(x, x), minmag(x, x), nextafter(x, x), fmod(x, x), remainder(x, x)];
    let _: [V; 6] =
        [fmin(x, x), fmax(x, x), mix(x, x, x), step(x, x), smoothstep(x, x, x), ldexp(x, n)];
    let _: [V; 5] =
        [fmin(x, lane), fmax(x, lane), mix(x, x, lane), step(lane, x), smoothstep(lane, lane, x)];
    let _: [(V, V); 2] = [fract(x), modf(x)];
    let _: [(V, With<V, i32>); 3] = [remquo(x, x), lgamma_r(x), (normalize(x), ilogb(x))];
    let _: [V::Elem; 3] = [dot(x, x), length(x), distance(x, x)];
    let _: [V::Mask; 4] = [isequal(x, x), isnotequal(x, x), isordered(x, x), isunordered(x, x)];
    let _: [V::Mask; 4] = [isless(x, x), islessequal(x, x), isgreater(x, x), isgreaterequal(x, x)];
    let _: [V::Mask; 3] = [islessgreater(x, x), isnormal(x), signbit(x)];
}

fn integer_builtins<V: GenInteger>(x: V) {
    let _: [V; 4] = [clz(x), ctz(x), popcount(x), bit_reverse(x)];
    let _: [V; 6] =
        [add_sat(x, x), sub_sat(x, x), hadd(x, x), rhadd(x, x), mul_hi(x, x), rotate(x, x)];
    let _: [V; 3] = [mad_hi(x, x, x), mad_sat(x, x, x), bitfield_insert(x, x, 0, 1)];
    let _: [V::Unsigned; 3] = [abs(x), abs_diff(x, x), bitfield_extract_unsigned(x, 0, 1)];
    let _: V::Signed = bitfield_extract_signed(x, 0, 1);
}

for_each_type! {
    types(floats);
    fn [<floats_ $name>](x: Gen, n: Gen::With<i32>) -> [Gen; 2] {
        float_builtins(x, x.lane(0), n);
        [ldexp(x, 1), nan(x.as_unsigned())]
    }
}

for_each_type! {
    types(integers);
    const _: fn(Gen) = integer_builtins;
}

for_each_type! {
    types(i32, u32);
    fn [<words_ $name>](x: Gen) -> [Gen; 2] {
        [mul24(x, x), mad24(x, x, x)]
    }
}

macro_rules! upsamples {
    ($($narrow:ident => $wide:ident),*) => {$(
        for_each_type! {
            types($narrow);
            const _: fn(Gen, Gen::Unsigned) -> Gen::With<$wide> = upsample;
        }
    )*};
}

upsamples!(i8 => i16, u8 => u16, i16 => i32, u16 => u32, i32 => i64, u32 => u64);

for_each_type! {
    types(all), widths(2, 4, 8, 16);
    fn [<shuffles_ $name>](x: Gen, mask: Vector<Gen::Elem::Unsigned, 16>) -> [Gen; 2] {
        let _: Vector<Gen::Elem, 16> = shuffle2(x, x, mask);
        let _: Vector<Gen::Elem, 2> = shuffle(x, mask.lo().lo().lo());
        [shuffle(x, x.as_unsigned()), shuffle2(x, x, x.as_unsigned())]
    }
}

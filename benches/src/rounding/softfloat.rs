//! Berkeley SoftFloat over slices, with the mode set once.

use gentype::f16;
use gentype::rounding::Mode;
use softfloat_sys::*;

use crate::data::fill;

#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Sqrt,
    Fma,
}

pub trait SoftFloat: Sized {
    fn soft(operation: Operation, mode: Mode, inputs: [&[Self]; 3], out: &mut [Self]);
}

macro_rules! soft_float {
    ($($float:ident as $soft:ident: $add:ident $sub:ident $mul:ident $div:ident $sqrt:ident $fma:ident;)*) => {$(
        impl SoftFloat for $float {
            fn soft(operation: Operation, mode: Mode, [a, b, c]: [&[Self]; 3], out: &mut [Self]) {
                let (to, from) = (|x: Self| $soft { v: x.to_bits() }, |x: $soft| Self::from_bits(x.v));
                // SAFETY: these C functions take plain values, and the mode is one that they know.
                unsafe {
                    softfloat_roundingMode_write_helper(match mode {
                        Mode::NearestEven => softfloat_round_near_even,
                        Mode::TowardZero => softfloat_round_minMag,
                        Mode::Upward => softfloat_round_max,
                        Mode::Downward => softfloat_round_min,
                    });
                    match operation {
                        Operation::Add => fill!(out, |a, b, c| from($add(to(a), to(b)))),
                        Operation::Sub => fill!(out, |a, b, c| from($sub(to(a), to(b)))),
                        Operation::Mul => fill!(out, |a, b, c| from($mul(to(a), to(b)))),
                        Operation::Div => fill!(out, |a, b, c| from($div(to(a), to(b)))),
                        Operation::Sqrt => fill!(out, |a, b, c| from($sqrt(to(a)))),
                        Operation::Fma => fill!(out, |a, b, c| from($fma(to(a), to(b), to(c)))),
                    }
                }
            }
        }
    )*};
}

soft_float! {
    f16 as float16_t: f16_add f16_sub f16_mul f16_div f16_sqrt f16_mulAdd;
    f32 as float32_t: f32_add f32_sub f32_mul f32_div f32_sqrt f32_mulAdd;
    f64 as float64_t: f64_add f64_sub f64_mul f64_div f64_sqrt f64_mulAdd;
}

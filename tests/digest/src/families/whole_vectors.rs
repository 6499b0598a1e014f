//! The functions whose results depend on the width, which is therefore fixed.

use gentype::prelude::*;
use gentype::slice;

use crate::lanes::{bits, value};
use crate::recorder::{Recorder, feed};

pub fn geometric(recorder: Recorder) {
    macro_rules! of {
        ($($V:ty),*) => {$(
            feed!(recorder, value, (p: $V): length normalize);
            feed!(recorder, value, (a: $V, b: $V): dot distance cross);
        )*};
    }
    of!(Half4, Float3, Double4);
}

pub fn lanes(recorder: Recorder) {
    macro_rules! shuffles {
        ($($V:ty: $Indices:ty),*) => {$(
            feed!(recorder, bits, (x: $V, indices: $Indices): shuffle);
            feed!(recorder, bits, (x: $V, y: $V, indices: $Indices): shuffle2);
        )*};
    }
    shuffles!(Char16: UChar16, Half8: UShort8, Float16: UInt16, Double4: ULong4);
    feed!(recorder, bits, (x: Short4): any_and_all = UChar2::new(any(x).into(), all(x).into()));
    feed!(recorder, bits, (a: Float4, b: Float4, c: Int4): select);
    feed!(recorder, bits, (a: f32, b: f32, c: i32): select);
    feed!(recorder, bits, (x: Float2): as_ushort4);
    feed!(recorder, bits, (x: Float8): vload_and_vstore = {
        let mut memory = x.to_array();
        vstore3(vload3(1, &memory), 0, &mut memory);
        Float8::from(memory)
    });
    feed!(recorder, value, (x: Half8): vload_half = vloada_half3(1, &x.to_array()));
    feed!(recorder, value, (x: Double4): vstore_half = {
        let mut memory = [f16::ZERO; 8];
        vstore_half4(x, 0, &mut memory);
        vstore_half4_rtp(x, 1, &mut memory);
        Half8::from(memory)
    });
}

/// Slices of this length end in part of a register.
const LENGTH: usize = 15;

/// Each operation once, with each mode and type among them.
pub fn slices(recorder: Recorder) {
    macro_rules! of {
        ($($function:ident($($operand:ident),*): $V:ty => $R:ty;)*) => {$(
            feed!(recorder, value, ($($operand: $V),*): $function = {
                let mut out = <$R>::ZERO;
                slice::$function($(&$operand.lanes()[..LENGTH],)* &mut out.lanes_mut()[..LENGTH]);
                out
            });
        )*};
    }
    of! {
        add_rtp(a, b): Float16 => Float16;
        sub_rtn(a, b): Half16 => Half16;
        mul_rtz(a, b): Double16 => Double16;
        div_rtn(a, b): Float16 => Float16;
        sqrt_rtp(a): Double16 => Double16;
        fma_rte(a, b, c): Half16 => Half16;
        convert_rtz(a): Float16 => Half16;
    }
}

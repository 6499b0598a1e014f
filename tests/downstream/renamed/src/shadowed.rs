//! With the names of Rust's prelude and primitive types taken.

use simd::prelude::*;

macro_rules! take {
    ($($name:ident)*) => {$(
        #[allow(dead_code, non_camel_case_types)]
        struct $name;
    )*};
}

take!(Option Some None Result Ok Err Copy Clone Sized Default Into From Fn FnMut FnOnce Drop);
take!(f16 f32 f64 i8 i16 i32 i64 u16 u32 u64 usize bool str core std);

include!("../../every_macro.rs");

//! Integer functions, with those of `cl_khr_extended_bit_ops` and `cl_khr_integer_dot_product`.
//!
//! None of them panics, and none loses an intermediate result to overflow.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let x = UChar2::new(200, 15);
//! assert_eq!(add_sat(x, 100), UChar2::new(255, 115));
//! assert_eq!(rhadd(x, 255), UChar2::new(228, 135));
//! assert_eq!(mul_hi(x, 128), UChar2::new(100, 7));
//! assert_eq!(clz(x), UChar2::new(0, 4));
//! assert_eq!(upsample(x, 1), UShort2::new(0xC801, 0x0F01));
//! assert_eq!(bitfield_extract_signed(x, 2, 2), Char2::new(-2, -1));
//! assert_eq!(abs(i8::MIN), 128u8);
//! assert_eq!(dot_acc_sat(UChar4::splat(255), Char4::new(1, 1, 1, -1), i32::MAX - 9), i32::MAX);
//! ```

mod bitfields;
mod bits;
mod byte_dot;
mod products;
mod sums;
mod upsample;

pub use self::bitfields::*;
pub use self::bits::*;
pub use self::byte_dot::{
    DotAccSat, dot_4x8packed_ss_int, dot_4x8packed_su_int, dot_4x8packed_us_int,
    dot_4x8packed_uu_uint, dot_acc_sat, dot_acc_sat_4x8packed_ss_int, dot_acc_sat_4x8packed_su_int,
    dot_acc_sat_4x8packed_us_int, dot_acc_sat_4x8packed_uu_uint,
};
pub use self::products::*;
pub use self::sums::*;
pub use self::upsample::*;

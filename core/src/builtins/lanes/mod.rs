//! Operations across the lanes of a vector, which OpenCL C lacks.
//!
//! They take every width, and a scalar counts as one lane. They need no bound beyond
//! [`Gentype`](trait@crate::Gentype), so generic code can call them. A lane of a mask holds if its
//! top bit is set, and a mask may have lanes of any size.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let v = Int8::from_array([3, -1, 4, -1, 5, -9, 2, 6]);
//! assert_eq!((reduce_add(v), reduce_min(v)), (9, -9));
//! assert_eq!(mask_bits(v.cmp_gt(0)), 0b1101_0101);
//!
//! let (packed, count) = compress(v, v.cmp_lt(0));
//! assert_eq!(packed[..count], [-1, -1, -9]);
//! assert_eq!(gather(&[10u8, 20, 30], UInt4::new(2, 0, 2, 1)), UChar4::new(30, 10, 30, 20));
//! ```

mod compress;
mod indexed;
mod interleave;
mod masked;
pub(crate) mod reduce;

pub use self::compress::{compress, mask_bits};
pub use self::indexed::{IndicesOf, gather, masked_gather, masked_scatter, scatter};
pub use self::interleave::{load_interleaved, store_interleaved};
pub use self::masked::{masked_load, masked_store};
pub use self::reduce::{
    reduce_add, reduce_and, reduce_max, reduce_min, reduce_mul, reduce_or, reduce_xor,
};
pub use crate::types::compare::MaskOf;

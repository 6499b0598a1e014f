//! Inputs that are the same on every run and fit the first-level cache together.

use bytemuck::Pod;
use gentype::prelude::*;

pub use crate::buffer::Buffer;

/// Three inputs of 4 KiB whose lanes are spread evenly between `low` and `high`.
pub fn inputs<V: Primitive + Pod>(low: f64, high: f64) -> [Buffer<V>; 3] {
    inputs_of(4096, low, high)
}

/// As [`inputs`], of any size.
pub fn inputs_of<V: Primitive + Pod>(bytes: usize, low: f64, high: f64) -> [Buffer<V>; 3] {
    let mut state = 1u64;
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + (high - low) * (state >> 11) as f64 / (1u64 << 53) as f64
    };
    [(); 3].map(|()| {
        let mut buffer = Buffer::zeroed(bytes / size_of::<V>());
        buffer.fill_with(|| V::from_fn(|_| V::Elem::literal(next())));
        buffer
    })
}

/// Fills `$out` with an expression of the inputs' elements. Both sides of a row use this loop.
#[macro_export]
macro_rules! fill {
    ($out:ident, |$a:ident, $b:ident, $c:ident| $value:expr) => {
        for (((out, &$a), &$b), &$c) in $out.iter_mut().zip($a).zip($b).zip($c) {
            let _ = ($a, $b, $c);
            *out = $value;
        }
    };
}
pub use fill;

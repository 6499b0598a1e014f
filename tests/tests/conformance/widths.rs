//! A sample of the widths, for built-ins whose vector widths share one body.

use gentype_tests::format::Format::{self, Float, Signed, Unsigned};

/// The width that an element is checked at, besides 1 and 3.
pub const fn third_width(format: Format) -> usize {
    match format {
        Signed(32) | Unsigned(16) | Float(64) => 2,
        Signed(64) | Unsigned(8) => 4,
        Signed(8) | Unsigned(32) | Float(32) => 8,
        _ => 16,
    }
}

/// Repeats a statement with `$V` as the element `$T`, as three lanes of it, and at one more width.
macro_rules! some_widths {
    ($V:ident of $T:ty => $body:expr) => {{
        const THIRD: usize = crate::widths::third_width(<$T as gentype_tests::format::Raw>::FORMAT);
        {
            type $V = $T;
            $body;
        }
        {
            type $V = gentype::Vector<$T, 3>;
            $body;
        }
        {
            type $V = gentype::Vector<$T, THIRD>;
            $body;
        }
    }};
}
pub(crate) use some_widths;

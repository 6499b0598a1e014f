//! Arguments that the items of a group must agree on.

use crate::kernel::memory::Access;
use crate::kernel::{Element, Global, Local, PerGroup};

/// An argument that can be checked to be the same for all items.
pub trait Same: Copy {
    fn same(&self, other: &Self) -> bool;
}

macro_rules! same {
    ($([$($param:tt)*] $ty:ty: |$value:ident| $identity:expr;)*) => {$(
        impl<$($param)*> Same for $ty {
            #[inline(always)]
            fn same(&self, other: &Self) -> bool {
                let identity = |$value: &Self| $identity;
                identity(self) == identity(other)
            }
        }
    )*};
}

same! {
    [] usize: |value| *value;
    [] [usize; 3]: |value| *value;
    [T] &[T]: |slice| slice.as_ptr();
    [T, const N: usize] &[T; N]: |array| array.as_ptr();
    [T: Element] Global<'_, T>: |memory| memory.first_byte();
    [T: Element] Local<'_, T>: |memory| memory.first_byte();
    [T: Element] PerGroup<'_, T>: |memory| memory.first_byte();
}

//! The built-ins that only a kernel has. All are in the prelude.
//!
//! [`#[kernel]`](macro@crate::kernel) finds these by name and rewrites them, in the arguments of
//! `assert!` and `println!` too. A call that it cannot see, because it is outside a kernel, renamed
//! or hidden in a macro of your own, does not compile. The atomics and fences are ordinary functions.

pub mod atomic;
pub mod collective;
pub mod copy;
pub mod non_uniform;
pub mod sub_group;
pub mod sync;
pub mod work_item;

/// Declares functions that have documentation and types, and cannot be called.
macro_rules! rewritten {
    ($($(#[$attribute:meta])* fn $name:ident $(<$($param:ident $(: $bound:path)?),*>)? ($($argument:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$attribute])*
        #[allow(unused_variables, non_snake_case, clippy::too_many_arguments)]
        pub fn $name $(<$($param $(: $bound)?),*>)? ($($argument: $ty),*) $(-> $result)?
        where
            for<'a> &'a (): $crate::kernel::calls::InKernel,
        {
            unreachable!("no call meets the bound")
        }
    )*};
}
use rewritten;

//! The built-ins that only a kernel has. All are in the prelude.
//!
//! [`#[kernel]`](macro@crate::kernel) finds these by name and rewrites them, in the arguments of
//! `assert!` and `println!` too. A call that it cannot see, because it is outside a kernel, renamed
//! or hidden in a macro of your own, does not compile. The atomics and fences are ordinary functions.

pub mod atomic;
pub mod collective;
pub mod copy;
pub mod sub_group;
pub mod sync;
pub mod work_item;

/// The bound that nothing meets, on each function that must be rewritten.
#[diagnostic::on_unimplemented(
    message = "this function can be called only in a `#[kernel]`, by its own name",
    label = "`#[kernel]` has not rewritten this call",
    note = "mark a function that calls it `#[kernel(helper)]`, and list that one in its caller's \
            attribute, as in `#[kernel(uses(my_helper))]`",
    note = "a call inside a macro other than the standard ones cannot be seen"
)]
pub trait InKernel {}

/// Declares functions that have documentation and types, and cannot be called.
macro_rules! rewritten {
    ($($(#[$attribute:meta])* fn $name:ident $(<$($param:ident $(: $bound:path)?),*>)? ($($argument:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$attribute])*
        #[allow(unused_variables, non_snake_case, clippy::too_many_arguments)]
        pub fn $name $(<$($param $(: $bound)?),*>)? ($($argument: $ty),*) $(-> $result)?
        where
            for<'a> &'a (): $crate::kernel::builtins::InKernel,
        {
            unreachable!("no call meets the bound")
        }
    )*};
}
use rewritten;

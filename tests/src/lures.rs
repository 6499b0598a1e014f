//! Traits that would catch the calls of generated code, if those were looked up in the user's scope.

/// Declares a trait that every type implements, with these methods. It gives a module for each kind
/// of receiver, to import from. A call that reaches one of the methods panics, or fails to compile.
#[macro_export]
macro_rules! lures {
    (@ $module:ident, $receiver:ty, $($method:ident($($argument:ident)*))*) => {
        #[allow(dead_code, clippy::wrong_self_convention)]
        mod $module {
            pub trait Lure: Sized {
                const ZERO: () = ();

                $(fn $method<$($argument),*>(self: $receiver, $(_: $argument),*) {
                    panic!(concat!("a trait has caught `", stringify!($method), "`"));
                })*
            }

            impl<T> Lure for T {}
        }
    };
    ($($methods:tt)*) => {
        $crate::lures!(@ by_value, Self, $($methods)*);
        $crate::lures!(@ by_reference, &Self, $($methods)*);
        $crate::lures!(@ by_mutable_reference, &mut Self, $($methods)*);
    };
}

//! Compares the signature of a function that `#[wrap]` lifts with what a lane needs.

/// A function of a tuple of arguments.
#[diagnostic::on_unimplemented(
    message = "this function must take `{Arguments}` and return `{Output}`",
    label = "it has another signature"
)]
pub trait Fits<Arguments, Output> {
    /// Calls it.
    fn call(function: Self, arguments: Arguments) -> Output;
}

#[diagnostic::do_not_recommend]
impl<A, R> Fits<A, R> for fn(A) -> R {
    #[inline(always)]
    fn call(function: Self, arguments: A) -> R {
        function(arguments)
    }
}

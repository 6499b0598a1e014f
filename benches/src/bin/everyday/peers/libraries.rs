//! The loops of SLEEF's and libmvec's functions in `native/src/math.c`.

/// Takes two inputs and an output, which has each result's values one after the other.
pub type Function<T> = fn(&[T], &[T], &mut [T]);

/// The number of registers in each input, if the slices suit a loop with this many results.
pub fn registers<T>(x: &[T], y: &[T], out: &[T], results: usize) -> usize {
    assert!(y.len() == x.len() && out.len() == results * x.len());
    assert!([x, y, out].iter().all(|slice| slice.as_ptr().addr() % 64 == 0));
    size_of_val(x) / if super::is_wide() { 64 } else { 32 }
}

/// A `Function`, from the parts of its name in C and its number of results.
macro_rules! function {
    ($library:ident, $function:ident, $element:ident: $T:ty, $results:literal) => {{
        use $crate::peers::{is_wide, libraries};
        unsafe extern "C" {
            #[link_name = concat!(
                stringify!($library), "_", stringify!($function), "_", stringify!($element)
            )]
            fn narrow(x: *const $T, y: *const $T, out: *mut $T, registers: usize);
            #[link_name = concat!(
                stringify!($library), "_", stringify!($function), "_", stringify!($element), "_512"
            )]
            fn wide(x: *const $T, y: *const $T, out: *mut $T, registers: usize);
        }
        let function: libraries::Function<$T> = |x, y, out| {
            let registers = libraries::registers(x, y, out, $results);
            let run = if is_wide() { wide } else { narrow };
            // SAFETY: the slices are aligned and long enough, and the processor has such registers.
            unsafe { run(x.as_ptr(), y.as_ptr(), out.as_mut_ptr(), registers) }
        };
        function
    }};
}
pub(crate) use function;

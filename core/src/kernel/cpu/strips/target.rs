//! What strips are compiled for: an instruction set, and how many rows of a group a strip spans.

pub use crate::arch::runners::{Baseline, Runner};
pub use crate::arch::target::{Wide, Widest};

use super::LANES;

/// The size of a group, if the kernel fixes it.
pub type Size = Option<[usize; 3]>;

/// The most rows that a strip spans.
pub const MOST_ROWS: usize = 4;

pub trait Target: Copy {
    type Runner: Runner;
    const ROWS: usize;
    /// The number of lanes in each row.
    const WIDTH: usize = LANES / Self::ROWS;
    /// A bit for each lane of the first row.
    const ROW: u16 = u16::MAX >> (LANES - Self::WIDTH);

    fn runner(self) -> Self::Runner;

    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        self.runner().run(code)
    }

    #[inline(always)]
    fn run_apart<R>(self, code: impl FnOnce() -> R) -> R {
        self.runner().run_apart(code)
    }
}

#[derive(Clone, Copy)]
pub struct Spanning<R, const ROWS: usize>(pub R);

impl<R: Runner, const ROWS: usize> Target for Spanning<R, ROWS> {
    type Runner = R;
    const ROWS: usize = ROWS;

    #[inline(always)]
    fn runner(self) -> R {
        self.0
    }
}

/// How many rows of such a group fit in a strip. Its lanes are then still in the items' order.
#[inline(always)]
pub const fn rows_for([width, height, _]: [usize; 3]) -> usize {
    match (width, height) {
        (..=4, 3..) => 4,
        (..=8, 2..) => 2,
        _ => 1,
    }
}

/// Whether a kernel is compiled for strips of this many rows. Each number costs build time.
pub const fn may_span(rows: usize, required: Size, may_be_narrow: bool) -> bool {
    match required {
        Some(size) => rows == rows_for(size),
        None => rows == 1 || rows == 2 && may_be_narrow,
    }
}

/// Evaluates an expression for the target that suits the processor and a batch's groups.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_target {
    ($batch:ident, $required:expr, $may_be_narrow:literal, |$target:ident| $body:expr) => {{
        use $crate::__private::kernel::strips as __targets;
        let rows = __targets::rows_for($crate::__private::kernel::Batch::local_size(&$batch));
        if const { <__targets::Widest as __targets::Runner>::EXISTS } && let ::core::option::Option::Some(runner) = <__targets::Widest as __targets::Runner>::get() {
            $crate::__with_target!(@rows [4 2] rows, runner, $required, $may_be_narrow, $target, $body)
        } else if const { <__targets::Wide as __targets::Runner>::EXISTS } && let ::core::option::Option::Some(runner) = <__targets::Wide as __targets::Runner>::get() {
            $crate::__with_target!(@rows [4 2] rows, runner, $required, $may_be_narrow, $target, $body)
        } else {
            let runner = __targets::Baseline::<true>;
            $crate::__with_target!(@rows [4 2] rows, runner, $required, $may_be_narrow, $target, $body)
        }
    }};
    (@rows [$($count:literal)*] $rows:ident, $runner:ident, $required:expr, $may_be_narrow:literal, $target:ident, $body:expr) => {
        $(if const { __targets::may_span($count, $required, $may_be_narrow) } && $rows >= $count {
            let $target = __targets::Spanning::<_, $count>($runner);
            $body
        } else)* if const { __targets::may_span(1, $required, $may_be_narrow) } {
            let $target = __targets::Spanning::<_, 1>($runner);
            $body
        } else {
            $crate::__private::kernel::never()
        }
    };
}

//! Instruction sets as types, for code that is generic over them. A kernel's strips are.

use crate::Primitive;

/// Proof that an instruction set is in use, and a way to compile code for it.
///
/// Each closure must be `#[inline(always)]`. The vectors have 16 lanes, and `live` a bit for each.
pub trait Runner: Copy {
    /// Whether the target has such a set at all.
    const EXISTS: bool = true;
    /// Whether a mask is best kept as bits.
    const HAS_MASK_REGISTERS: bool = false;

    /// `Some` if the set is in use. Ask the widest first, and take the first that is.
    fn get() -> Option<Self>;

    /// Runs code in a function that LLVM optimises once, and then inlines where that pays.
    fn run<R>(self, code: impl FnOnce() -> R) -> R;

    /// The same, never inlined.
    fn run_apart<R>(self, code: impl FnOnce() -> R) -> R;

    /// All ones in each live lane, if an instruction gives that.
    #[inline(always)]
    fn spread<V: Primitive>(self, _live: u16) -> Option<V> {
        None
    }

    /// Reads the live lanes from memory that other threads may be writing with atomics, and takes
    /// the others from `rest`.
    ///
    /// # Safety
    ///
    /// `from` must be valid for reading at each live lane.
    #[inline(always)]
    unsafe fn load_racy<V: Primitive>(
        self,
        _from: *const V::Elem,
        _live: u16,
        _rest: V,
    ) -> Option<V> {
        None
    }

    /// Writes the live lanes to such memory, and says whether it has.
    ///
    /// # Safety
    ///
    /// `to` must be valid for writing at each live lane.
    #[inline(always)]
    unsafe fn store_racy<V: Primitive>(self, _vector: V, _to: *mut V::Elem, _live: u16) -> bool {
        false
    }
}

/// What every processor of the target has. `Baseline<false>` stands for a set that the target lacks.
#[derive(Clone, Copy)]
pub struct Baseline<const EXISTS: bool>;

impl<const EXISTS: bool> Runner for Baseline<EXISTS> {
    const EXISTS: bool = EXISTS;

    #[inline(always)]
    fn get() -> Option<Self> {
        EXISTS.then_some(Self)
    }

    /// Where the baseline is rare, calls keep its copy of the code quick to compile.
    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        #[inline]
        fn inline<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        if const { super::target::BASELINE_IS_RARE } { self.run_apart(code) } else { inline(code) }
    }

    #[inline(never)]
    fn run_apart<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }
}

//! Atomic operations on one element of global or local memory.
//!
//! The place is `&memory[index]` in a kernel, and `memory.at(index)` anywhere. An operation that
//! changes it returns its old value. Integers wrap. A place out of bounds panics.
//!
//! The names with `fetch`, `load`, `store` and `exchange` are sequentially consistent, unless they
//! end in `_explicit` and are given an ordering. The older names, such as [`atomic_add`], are relaxed.
//!
//! The last ordering of an `_explicit` function may be a tuple with a scope, as in
//! `(memory_order_acquire, memory_scope_work_group)`. In a kernel the scope may also follow as an
//! argument of its own. No ordering panics: a load ignores a request to release.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn count(digits: &[u8], counts: Global<u32>) {
//!     atomic_inc(&counts[digits[get_global_id(0)] as usize]);
//! }
//!
//! let mut counts = [0; 3];
//! count::launch(NdRange::new([4]), &[2, 0, 2, 2], &mut counts)?;
//! assert_eq!(counts, [1, 0, 3]);
//! # Ok::<(), LaunchError>(())
//! ```

use core::sync::atomic::Ordering;

use super::sync::MemoryScope;
pub use crate::kernel::memory::atomic::AtomicScalar;
use crate::{Gentype, IntegerScalar};

/// A 32- or 64-bit integer.
pub trait AtomicInteger: AtomicScalar + Gentype<Elem: IntegerScalar> {}

impl<T: AtomicScalar + Gentype<Elem: IntegerScalar>> AtomicInteger for T {}

/// An [`Ordering`], or a tuple of one and a [`MemoryScope`]. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a memory order",
    label = "write an order such as `memory_order_relaxed`, or a tuple of an order and a scope"
)]
pub trait MemoryOrder: Copy + sealed::Sealed {}

impl MemoryOrder for Ordering {}

impl MemoryOrder for (Ordering, MemoryScope) {}

mod sealed {
    use super::{MemoryScope, Ordering};
    use crate::kernel::memory::atomic::Order;

    pub trait Sealed {
        fn with_scope(self) -> Order;
    }

    impl Sealed for Ordering {
        #[inline(always)]
        fn with_scope(self) -> Order {
            Order { ordering: self, scope: MemoryScope::Device }
        }
    }

    impl Sealed for (Ordering, MemoryScope) {
        #[inline(always)]
        fn with_scope(self) -> Order {
            Order { ordering: self.0, scope: self.1 }
        }
    }
}

pub(crate) mod functions {
    use core::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};

    use super::sealed::Sealed as _;
    use super::{AtomicInteger, AtomicScalar, MemoryOrder};
    use crate::kernel::memory::atomic::{Atomic, Change, Order, load_part, same_bits};
    use crate::types::lanewise::neg;

    /// An operation under its three names.
    macro_rules! operations {
        ($($bound:ident, $what:literal: $explicit:ident $ordered:ident $relaxed:ident = $change:ident $(of $prepare:ident)?;)*) => {$(
            #[doc = concat!($what, ", with the given ordering.")]
            #[inline(always)]
            #[track_caller]
            #[allow(unused_parens)]
            pub fn $explicit<T: $bound>(place: impl Atomic<T>, value: T, order: impl MemoryOrder) -> T {
                place.change(order.with_scope(), Change::$change, $($prepare)?(value))
            }

            #[doc = concat!($what, ".")]
            #[inline(always)]
            #[track_caller]
            pub fn $ordered<T: $bound>(place: impl Atomic<T>, value: T) -> T {
                $explicit(place, value, SeqCst)
            }

            #[doc = concat!($what, ", with no ordering of other accesses.")]
            #[inline(always)]
            #[track_caller]
            pub fn $relaxed<T: $bound>(place: impl Atomic<T>, value: T) -> T {
                $explicit(place, value, Relaxed)
            }
        )*};
    }

    operations! {
        AtomicInteger, "Adds": atomic_fetch_add_explicit atomic_fetch_add atomic_add = Add;
        AtomicInteger, "Subtracts": atomic_fetch_sub_explicit atomic_fetch_sub atomic_sub = Add of neg;
        AtomicInteger, "Keeps the bits that `value` has": atomic_fetch_and_explicit atomic_fetch_and atomic_and = And;
        AtomicInteger, "Sets the bits that `value` has": atomic_fetch_or_explicit atomic_fetch_or atomic_or = Or;
        AtomicInteger, "Flips the bits that `value` has": atomic_fetch_xor_explicit atomic_fetch_xor atomic_xor = Xor;
        AtomicInteger, "Keeps the lesser": atomic_fetch_min_explicit atomic_fetch_min atomic_min = Min;
        AtomicInteger, "Keeps the greater": atomic_fetch_max_explicit atomic_fetch_max atomic_max = Max;
        AtomicScalar, "Replaces the element": atomic_exchange_explicit atomic_exchange atomic_xchg = Exchange;
    }

    /// Adds one, with no ordering of other accesses.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_inc<T: AtomicInteger>(place: impl Atomic<T>) -> T {
        atomic_add(place, T::literal(1))
    }

    /// Subtracts one, with no ordering of other accesses.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_dec<T: AtomicInteger>(place: impl Atomic<T>) -> T {
        atomic_sub(place, T::literal(1))
    }

    /// Reads the element, with the given ordering.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_load_explicit<T: AtomicScalar>(
        place: impl Atomic<T>,
        order: impl MemoryOrder,
    ) -> T {
        place.fetch(order.with_scope())
    }

    /// Reads the element.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_load<T: AtomicScalar>(place: impl Atomic<T>) -> T {
        atomic_load_explicit(place, SeqCst)
    }

    /// Writes the element, with the given ordering.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_store_explicit<T: AtomicScalar>(
        place: impl Atomic<T>,
        value: T,
        order: impl MemoryOrder,
    ) {
        place.change(order.with_scope(), Change::Store, value);
    }

    /// Writes the element.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_store<T: AtomicScalar>(place: impl Atomic<T>, value: T) {
        atomic_store_explicit(place, value, SeqCst);
    }

    /// Gives the element its first value, with no ordering of other accesses.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_init<T: AtomicScalar>(place: impl Atomic<T>, value: T) {
        place.store(0, value);
    }

    /// As [`atomic_flag_test_and_set`], with the given ordering.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_flag_test_and_set_explicit<T: AtomicInteger>(
        place: impl Atomic<T>,
        order: impl MemoryOrder,
    ) -> bool {
        atomic_exchange_explicit(place, T::literal(1), order) != T::literal(0)
    }

    /// Sets a flag, and says whether it was set already. A flag is an integer, and zero is clear.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_flag_test_and_set<T: AtomicInteger>(place: impl Atomic<T>) -> bool {
        atomic_flag_test_and_set_explicit(place, SeqCst)
    }

    /// As [`atomic_flag_clear`], with the given ordering.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_flag_clear_explicit<T: AtomicInteger>(
        place: impl Atomic<T>,
        order: impl MemoryOrder,
    ) {
        atomic_store_explicit(place, T::literal(0), order);
    }

    /// Clears a flag, which is to write zero.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_flag_clear<T: AtomicInteger>(place: impl Atomic<T>) {
        atomic_flag_clear_explicit(place, SeqCst);
    }

    /// Writes `value` if the element has the bits of `expected`, with no ordering of other accesses.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_cmpxchg<T: AtomicScalar>(place: impl Atomic<T>, expected: T, value: T) -> T {
        place.replace(Relaxed.with_scope(), expected, value)
    }

    /// One ordering that is at least `success` if the operation writes, and `failure` if not.
    #[inline(always)]
    fn covering(success: Ordering, failure: Ordering) -> Ordering {
        match (success, load_part(failure)) {
            (_, SeqCst) => SeqCst,
            (Relaxed, Acquire) => Acquire,
            (Release, Acquire) => AcqRel,
            _ => success,
        }
    }

    /// As [`atomic_compare_exchange_strong`], with one ordering for when it writes and one for when
    /// it does not.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_compare_exchange_strong_explicit<T: AtomicScalar>(
        place: impl Atomic<T>,
        expected: &mut T,
        value: T,
        success: Ordering,
        failure: impl MemoryOrder,
    ) -> bool {
        let (wanted, failure) = (*expected, failure.with_scope());
        let order = Order { ordering: covering(success, failure.ordering), ..failure };
        *expected = place.replace(order, wanted, value);
        same_bits(*expected, wanted)
    }

    /// Writes `value` if the element has the bits of `expected`, and says whether it did. Either way
    /// `expected` becomes the element's old value.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_compare_exchange_strong<T: AtomicScalar>(
        place: impl Atomic<T>,
        expected: &mut T,
        value: T,
    ) -> bool {
        atomic_compare_exchange_strong_explicit(place, expected, value, SeqCst, SeqCst)
    }

    /// As [`atomic_compare_exchange_strong_explicit`], but allowed to fail without cause.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_compare_exchange_weak_explicit<T: AtomicScalar>(
        place: impl Atomic<T>,
        expected: &mut T,
        value: T,
        success: Ordering,
        failure: impl MemoryOrder,
    ) -> bool {
        atomic_compare_exchange_strong_explicit(place, expected, value, success, failure)
    }

    /// As [`atomic_compare_exchange_strong`], but allowed to fail without cause.
    #[inline(always)]
    #[track_caller]
    pub fn atomic_compare_exchange_weak<T: AtomicScalar>(
        place: impl Atomic<T>,
        expected: &mut T,
        value: T,
    ) -> bool {
        atomic_compare_exchange_strong(place, expected, value)
    }
}

pub use self::functions::*;

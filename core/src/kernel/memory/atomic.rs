//! The three steps that every atomic function is made of.

use core::panic::Location;
use core::sync::atomic::{self, Ordering};

use super::{Element, Memory, Reach, element_at, out_of_bounds};
use crate::kernel::builtins::sync::MemoryScope;
use crate::kernel::watch::{Observation, Watch, observe};
use crate::types::lane::{Kind, Lane};
use crate::types::lanewise::add;
use crate::types::layout::reinterpret;
use crate::{Gentype, Primitive, for_each_type};

/// A type that has atomic operations: a 32- or 64-bit integer or float. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no atomic operations",
    label = "the element must be a 32- or 64-bit integer or float"
)]
pub trait AtomicScalar: Element + Gentype + PartialOrd + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

for_each_type! {
    types(i32, u32, i64, u64, isize, usize, f32, f64), widths(scalar);
    impl sealed::Sealed for Gen {}
    impl AtomicScalar for Gen {}
}

/// An atomic has the scope of all that can reach its memory, so only `check` looks at this one.
#[derive(Clone, Copy)]
pub struct Order {
    pub ordering: Ordering,
    pub scope: MemoryScope,
}

/// What one instruction can do to an element. Floats have only the last two.
#[derive(Clone, Copy)]
pub enum Change {
    Add,
    And,
    Or,
    Xor,
    Min,
    Max,
    Exchange,
    Store,
}

impl Change {
    #[inline(always)]
    fn apply<T: AtomicScalar>(self, old: T, value: T) -> T {
        let (a, b) = (old.into_vector().as_unsigned(), value.into_vector().as_unsigned());
        match self {
            Self::Add => add(old, value),
            Self::And => from_bits(a & b),
            Self::Or => from_bits(a | b),
            Self::Xor => from_bits(a ^ b),
            Self::Min if old < value => old,
            Self::Max if old > value => old,
            Self::Min | Self::Max | Self::Exchange | Self::Store => value,
        }
    }
}

#[inline(always)]
fn from_bits<T: AtomicScalar>(bits: impl Primitive) -> T {
    T::from_vector(reinterpret(bits))
}

#[inline(always)]
fn bits<T: AtomicScalar, B: Primitive>(value: T) -> B {
    reinterpret(value.into_vector())
}

/// Evaluates the expression with `$atomic` as the first element, and with `$order` as what is left
/// of the ordering for it to see to.
macro_rules! with_atomic {
    ($memory:ident: $T:ty, $order:ident, |$atomic:ident| $body:expr) => {{
        if $memory.is_empty() {
            out_of_bounds(0, 0);
        }
        fenced($order, Self::REACH, |$order| {
            with_atomic!($memory, $T, $atomic, $body; Int AtomicI32, UInt AtomicU32, Float AtomicU32);
            #[cfg(target_has_atomic = "64")]
            with_atomic!($memory, $T, $atomic, $body; Long AtomicI64, ULong AtomicU64, Double AtomicU64);
            unreachable!("those are all that have instructions")
        })
    }};
    ($memory:ident, $T:ty, $atomic:ident, $body:expr; $($kind:ident $ty:ident),*) => {$(
        if const { has_instructions::<$T>() && <$T as Gentype>::Elem::LANE_KIND.is(Kind::$kind) } {
            // SAFETY: the element exists, and has this size and alignment. Whatever may race with
            // this access is an atomic of the same size.
            let $atomic = unsafe { atomic::$ty::from_ptr($memory.first_byte().cast()) };
            return from_bits($body);
        }
    )*};
}

/// Some 32-bit targets have no 64-bit atomics, and others align a 64-bit number too loosely for them.
const fn has_instructions<T>() -> bool {
    align_of::<T>() == size_of::<T>() && (size_of::<T>() == 4 || cfg!(target_has_atomic = "64"))
}

/// Gives the first element, and stores what `update` makes of it. Where other threads can reach it, a lock stands in for the instruction.
#[inline(always)]
#[track_caller]
fn in_steps<T: AtomicScalar, M: Memory<Element = T>>(
    place: M,
    update: impl FnOnce(T) -> Option<T>,
) -> T {
    #[cfg(not(target_arch = "nvptx64"))]
    let _turn = if const { matches!(M::REACH, Reach::Thread) } {
        None
    } else {
        Some(lock(place.first_byte()))
    };
    let place = place.with_watch_flag(Watch::OFF);
    let old = place.load(0);
    if let Some(new) = update(old) {
        place.store(0, new);
    }
    old
}

#[cfg(not(target_arch = "nvptx64"))]
#[inline]
fn lock(address: *mut u8) -> impl Sized {
    use std::sync::{Mutex, PoisonError};

    static LOCKS: [Mutex<()>; 61] = [const { Mutex::new(()) }; 61];
    /// With a fence on each side, the operation is as strong as any ordering asks.
    struct Fenced;
    impl Drop for Fenced {
        #[inline]
        fn drop(&mut self) {
            atomic::fence(Ordering::SeqCst);
        }
    }
    drop(Fenced);
    (LOCKS[address.addr() % LOCKS.len()].lock().unwrap_or_else(PoisonError::into_inner), Fenced)
}

/// Acts on the first element, and returns its old value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a place in global or local memory",
    label = "write `&memory[index]` or `memory.at(index)`, of 32- or 64-bit numbers"
)]
pub trait Atomic<T: AtomicScalar>: Memory<Element = T> {
    #[inline(always)]
    #[track_caller]
    fn fetch(self, order: Order) -> T {
        report(self, true, false, order);
        if const { matches!(Self::REACH, Reach::Thread) || !has_instructions::<T>() } {
            return in_steps(self, |_| None);
        }
        let order = order.ordering;
        with_atomic!(self: T, order, |atomic| atomic.load(load_part(order)))
    }

    #[inline(always)]
    #[track_caller]
    fn change(self, order: Order, change: Change, value: T) -> T {
        report(self, !matches!(change, Change::Store), true, order);
        if const { matches!(Self::REACH, Reach::Thread) || !has_instructions::<T>() } {
            return in_steps(
                self,
                #[inline(always)]
                |old| Some(change.apply(old, value)),
            );
        }
        let order = order.ordering;
        with_atomic!(self: T, order, |atomic| match change {
            Change::Add => atomic.fetch_add(bits(value), order),
            Change::And => atomic.fetch_and(bits(value), order),
            Change::Or => atomic.fetch_or(bits(value), order),
            Change::Xor => atomic.fetch_xor(bits(value), order),
            Change::Min => atomic.fetch_min(bits(value), order),
            Change::Max => atomic.fetch_max(bits(value), order),
            Change::Exchange | Change::Store => atomic.swap(bits(value), order),
        })
    }

    /// Writes `value` if the element has the bits of `expected`.
    #[inline(always)]
    #[track_caller]
    fn replace(self, order: Order, expected: T, value: T) -> T {
        let old = if const { matches!(Self::REACH, Reach::Thread) || !has_instructions::<T>() } {
            in_steps(
                self,
                #[inline(always)]
                |old| same_bits(old, expected).then_some(value),
            )
        } else {
            let order = order.ordering;
            with_atomic!(self: T, order, |atomic| {
                let outcome = atomic.compare_exchange(bits(expected), bits(value), order, load_part(order));
                outcome.unwrap_or_else(|old| old)
            })
        };
        report(self, true, same_bits(old, expected), order);
        old
    }
}

/// Tells `check` of an operation on the first element.
#[inline(always)]
#[track_caller]
fn report(place: impl Memory, reads: bool, writes: bool, order: Order) {
    if place.watch_flag().is_on() && !place.is_empty() {
        observe(Observation::Atomic {
            part: element_at(place, 0),
            reads,
            writes,
            order,
            source: Location::caller(),
        });
    }
}

#[diagnostic::do_not_recommend]
impl<T: AtomicScalar, M: Memory<Element = T>> Atomic<T> for M {}

#[inline(always)]
pub fn same_bits<T: AtomicScalar>(a: T, b: T) -> bool {
    a.into_vector().as_unsigned() == b.into_vector().as_unsigned()
}

/// The ordering of an operation that reads but turns out not to write.
#[inline(always)]
pub fn load_part(order: Ordering) -> Ordering {
    match order {
        Ordering::Release => Ordering::Relaxed,
        Ordering::AcqRel => Ordering::Acquire,
        other => other,
    }
}

/// Orders this item's accesses, as the threads within reach see them.
#[inline(always)]
pub fn fence(order: Ordering, reach: Reach) {
    if order != Ordering::Relaxed && reach != Reach::Thread {
        #[cfg(target_arch = "nvptx64")]
        crate::arch::target::memory::fence(order, reach == Reach::Launch);
        #[cfg(not(target_arch = "nvptx64"))]
        atomic::fence(order);
    }
}

/// On a GPU an ordering becomes fences, since LLVM's would reach the whole system or be dropped.
#[inline(always)]
fn fenced<T>(order: Ordering, reach: Reach, operation: impl FnOnce(Ordering) -> T) -> T {
    if const { !cfg!(target_arch = "nvptx64") } {
        return operation(order);
    }
    if order != Ordering::Acquire {
        fence(order, reach);
    }
    let old = operation(Ordering::Relaxed);
    if load_part(order) != Ordering::Relaxed {
        fence(Ordering::Acquire, reach);
    }
    old
}

//! The inputs of a loop over slices, each a slice or one scalar.
//!
//! Several are a list, `(first, (second, ()))`, and give vectors in a list of the same form.

use core::fmt;
use core::hint::assert_unchecked;

use crate::types::lane::Lane;
use crate::types::layout::{flatten, reinterpret, reinterpret_slice, slot_count};
use crate::{Primitive, Scalar, for_each_type};

/// A later argument of a function of slices: a slice of `V`, or one scalar for all its elements.
///
/// A reference to an array, a `Vec` or anything else that is `AsRef<[V]>` counts as a slice.
#[diagnostic::on_unimplemented(
    message = "expected a slice of `{V}` or one scalar, found `{Self}`",
    label = "this is neither",
    note = "lend an array or a `Vec`, as in `&values`"
)]
pub trait SliceOrScalar<V>: Sized {
    #[doc(hidden)]
    type Input: Input;

    #[doc(hidden)]
    fn into_input(operand: Self) -> Self::Input;
}

macro_rules! slices {
    ($($reference:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, V: Primitive, S: AsRef<[V]> + ?Sized> SliceOrScalar<V> for $reference {
            type Input = &'a [V::Elem];

            #[inline(always)]
            fn into_input(operand: Self) -> &'a [V::Elem] {
                flatten(S::as_ref(operand))
            }
        }
    )*};
}

slices!(&'a S, &'a mut S);

for_each_type! {
    types(all), widths(scalar);

    #[diagnostic::do_not_recommend]
    impl<V: Primitive<Elem = Gen>> SliceOrScalar<V> for Gen {
        type Input = Repeated<Gen>;

        #[inline(always)]
        fn into_input(operand: Gen) -> Repeated<Gen> {
            Repeated(operand)
        }
    }
}

/// One input. It gives any vector of its element, even where generic code cannot tell that it is one.
pub trait Input: Copy {
    /// `None` for a scalar.
    fn length(self) -> Option<usize>;

    /// The elements from `at` on.
    ///
    /// # Safety
    ///
    /// A slice must have that many.
    unsafe fn whole<V: Primitive>(self, at: usize) -> V;

    /// The same, but any lane beyond the end repeats the element at `at`.
    fn partial<V: Primitive>(self, at: usize) -> V;
}

impl<T: Scalar> Input for &[T] {
    #[inline(always)]
    fn length(self) -> Option<usize> {
        Some(self.len())
    }

    #[inline(always)]
    unsafe fn whole<V: Primitive>(self, at: usize) -> V {
        assert!(T::LANE_KIND.is(V::Elem::LANE_KIND));
        // SAFETY: the caller promises it.
        V::from_slice(reinterpret_slice(unsafe { self.get_unchecked(at..at + V::LANES) }))
    }

    #[inline(always)]
    fn partial<V: Primitive>(self, at: usize) -> V {
        V::from_partial(reinterpret_slice(&self[at..]), reinterpret(self[at]))
    }
}

/// One scalar for every element.
#[derive(Clone, Copy)]
pub struct Repeated<T>(T);

impl<T: Scalar> Input for Repeated<T> {
    #[inline(always)]
    fn length(self) -> Option<usize> {
        None
    }

    #[inline(always)]
    unsafe fn whole<V: Primitive>(self, at: usize) -> V {
        self.partial(at)
    }

    #[inline(always)]
    fn partial<V: Primitive>(self, _: usize) -> V {
        assert!(T::LANE_KIND.is(V::Elem::LANE_KIND));
        V::splat(reinterpret(self.0))
    }
}

/// A list of inputs.
pub trait Inputs: Copy {
    /// Calls `visit` with the length of each slice.
    fn each_length(self, visit: impl FnMut(usize));
}

impl Inputs for () {
    #[inline(always)]
    fn each_length(self, _: impl FnMut(usize)) {}
}

impl<First: Input, Rest: Inputs> Inputs for (First, Rest) {
    #[inline(always)]
    fn each_length(self, mut visit: impl FnMut(usize)) {
        if let Some(length) = self.0.length() {
            visit(length);
        }
        self.1.each_length(visit);
    }
}

/// The vectors that a list of inputs gives, each of the width `S`. See [`Input`].
pub trait Vectors<I, S> {
    /// # Safety
    ///
    /// Each slice must have a vector's worth of elements from `at` on.
    unsafe fn whole(inputs: I, at: usize) -> Self;

    fn partial(inputs: I, at: usize) -> Self;
}

impl<S> Vectors<(), S> for () {
    #[inline(always)]
    unsafe fn whole((): (), _: usize) {}

    #[inline(always)]
    fn partial((): (), _: usize) {}
}

impl<First: Input, Rest, V: Primitive, Others: Vectors<Rest, V::Shape>>
    Vectors<(First, Rest), V::Shape> for (V, Others)
{
    #[inline(always)]
    unsafe fn whole((first, rest): (First, Rest), at: usize) -> Self {
        // SAFETY: the caller promises it.
        unsafe { (first.whole(at), Others::whole(rest, at)) }
    }

    #[inline(always)]
    fn partial((first, rest): (First, Rest), at: usize) -> Self {
        (first.partial(at), Others::partial(rest, at))
    }
}

/// Inputs whose slices all have one length.
#[derive(Clone, Copy)]
pub struct Zipped<I> {
    inputs: I,
    length: usize,
}

impl<I: Inputs> Zipped<I> {
    /// The inputs of this output. Those that were slices of vectors have been flattened.
    #[inline(always)]
    #[track_caller]
    pub fn beside<V: Primitive>(inputs: I, output: &[V]) -> Self {
        Self::checked(inputs, flatten(output).len(), Some(slot_count::<V>()))
    }

    /// A message counts in the output's values, of `slots` elements each.
    #[inline(always)]
    #[track_caller]
    fn checked(inputs: I, length: usize, slots: Option<usize>) -> Self {
        let mut differs = false;
        inputs.each_length(|other| differs |= other != length);
        if differs {
            let unit = slots.unwrap_or(1);
            let lengths = Lengths(&move |show| inputs.each_length(|length| show(length / unit)));
            refuse(lengths, slots.map(|slots| length / slots));
        }
        Self { inputs, length }
    }

    #[inline(always)]
    pub(super) fn length(self) -> usize {
        self.length
    }

    /// The vectors from `at` on.
    ///
    /// # Safety
    ///
    /// There must be a vector's worth of elements from there.
    #[inline(always)]
    pub(super) unsafe fn whole<S, L: Vectors<I, S>>(self, at: usize) -> L {
        // SAFETY: every slice has the length that the caller has tested.
        unsafe { L::whole(self.inputs, at) }
    }

    /// The vectors from `at` on, filled up with the elements at `at`.
    #[inline(always)]
    pub(super) fn partial<S, L: Vectors<I, S>>(self, at: usize) -> L {
        // SAFETY: they were checked to be. LLVM then makes one test for all the slices.
        self.inputs.each_length(|length| unsafe { assert_unchecked(length == self.length) });
        L::partial(self.inputs, at)
    }
}

impl<'a, T: Scalar, Rest: Inputs> Zipped<(&'a [T], Rest)> {
    /// Inputs with no output.
    #[inline(always)]
    #[track_caller]
    pub fn new(inputs: (&'a [T], Rest)) -> Self {
        Self::checked(inputs, inputs.0.len(), None)
    }
}

/// Shows each length that its function yields. A `Debug` list would need `memcmp`, which a GPU lacks.
struct Lengths<'a>(&'a dyn Fn(Show<'_>));

type Show<'a> = &'a mut dyn FnMut(usize);

impl fmt::Display for Lengths<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut separator, mut result) = ("", Ok(()));
        self.0(&mut |length| {
            result = result.and_then(|()| write!(f, "{separator}{length}"));
            separator = ", ";
        });
        result
    }
}

#[inline(always)]
#[track_caller]
pub(super) fn check_lengths<const INPUTS: usize>(inputs: [usize; INPUTS], output: usize) {
    if inputs.into_iter().any(|length| length != output) {
        refuse(Lengths(&move |show| inputs.into_iter().for_each(show)), Some(output));
    }
}

#[cold]
#[track_caller]
fn refuse(inputs: Lengths<'_>, output: Option<usize>) -> ! {
    match output {
        Some(output) => panic!(
            "slices differ in length: the inputs have [{inputs}] elements, and the output has {output}"
        ),
        None => panic!("slices differ in length: the inputs have [{inputs}] elements"),
    }
}

//! A call of a built-in with its types erased, so that little code is compiled for each.

use std::array::from_fn;

use gentype_tests::check::{Lanes, Value};
use gentype_tests::format::Format;

/// One lane of each operand, or of each result, as bits.
pub type Row = [u64; 4];

/// A scalar or vector type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    /// The format of a lane.
    pub format: Format,
    /// The number of lanes.
    pub width: usize,
}

impl Type {
    /// The description of `V`.
    pub const fn of<V: Value>() -> Self {
        Self { format: V::LANE, width: V::COUNT }
    }
}

/// A tuple of operands or of results.
pub trait Values: 'static {
    /// The type of each.
    const TYPES: &[Type];

    /// The values with these lanes.
    fn load(lanes: &[Lanes; 4]) -> Self;

    /// Writes the values' lanes.
    fn store(self, lanes: &mut [Lanes; 4]);
}

macro_rules! tuples {
    ($(($($index:tt $V:ident),+))*) => {$(
        impl<$($V: Value + 'static),+> Values for ($($V,)+) {
            const TYPES: &[Type] = &[$(Type::of::<$V>()),+];

            fn load(lanes: &[Lanes; 4]) -> Self {
                ($($V::load(&lanes[$index]),)+)
            }

            fn store(self, lanes: &mut [Lanes; 4]) {
                $(lanes[$index] = self.$index.store();)+
            }
        }
    )*};
}

tuples!((0 A) (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D));

/// Turns the lanes of the operands into those of the results.
type InPlace = dyn Fn(&mut [Lanes; 4]) + Sync;

/// The types that a function takes and returns.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The types that it takes.
    pub operands: &'static [Type],
    /// The types that it returns.
    pub results: &'static [Type],
}

impl Signature {
    /// The number of rows that one call takes.
    pub fn width(self) -> usize {
        self.operands.iter().chain(self.results).map(|ty| ty.width).fold(1, usize::max)
    }
}

/// A function at one set of types.
pub struct Call {
    /// Those types.
    pub signature: Signature,
    run: Box<InPlace>,
}

impl Call {
    /// Erases the function's types.
    pub fn new<Operands: Values, Results: Values>(function: fn(Operands) -> Results) -> Self {
        let run = move |lanes: &mut [Lanes; 4]| function(Operands::load(lanes)).store(lanes);
        let signature = Signature { operands: Operands::TYPES, results: Results::TYPES };
        Self { signature, run: Box::new(run) }
    }

    /// The results of each row. A narrower operand or result has the first rows of each call, and
    /// padding is filled from the row that follows.
    pub fn map(&self, rows: &[Row]) -> Vec<Row> {
        let (width, mut lanes) = (self.signature.width(), [[0; 16]; 4]);
        let Signature { operands, results: types } = self.signature;
        let mut results = vec![[0; 4]; rows.len()];
        for (call, results) in results.chunks_mut(width).enumerate() {
            for (operand, slots) in lanes[..operands.len()].iter_mut().enumerate() {
                for (lane, slot) in slots[..width.next_power_of_two()].iter_mut().enumerate() {
                    *slot = rows[(call * width + lane) % rows.len()][operand];
                }
            }
            (self.run)(&mut lanes);
            for (lane, row) in results.iter_mut().enumerate() {
                let has_lane = |at| types.get(at).is_some_and(|ty: &Type| lane < ty.width);
                *row = from_fn(|at| if has_lane(at) { lanes[at][lane] } else { 0 });
            }
        }
        results
    }
}

/// Runs a function inside `#[dispatch]`.
#[gentype::dispatch]
pub fn dispatched<Operands, Results>(
    operands: Operands,
    function: impl Fn(Operands) -> Results,
) -> Results {
    function(operands)
}

/// `call!(inside, |x: Float4, n: Int4| (pown(x, n),))`, or `outside` of `#[dispatch]`.
#[macro_export]
macro_rules! call {
    (outside, |$($operand:ident: $ty:ty),+| $results:expr) => {
        $crate::call::Call::new(|($($operand,)+): ($($ty,)+)| $results)
    };
    (inside, |$($operand:ident: $ty:ty),+| $results:expr) => {
        $crate::call::Call::new(|operands: ($($ty,)+)| {
            $crate::call::dispatched(operands, #[inline(always)] |($($operand,)+)| $results)
        })
    };
}

/// Calls a math function on `$V` by its shape: `x`, `xy`, `xn` or `xyz` for its operands, where `n`
/// is of integers, and then `_pair` if it has two results. A `code` is an unsigned integer.
#[macro_export]
macro_rules! math_call {
    ($place:ident, $function:path, $V:ty, x) => {
        $crate::call!($place, |x: $V| ($function(x),))
    };
    ($place:ident, $function:path, $V:ty, xy) => {
        $crate::call!($place, |x: $V, y: $V| ($function(x, y),))
    };
    ($place:ident, $function:path, $V:ty, xn) => {
        $crate::call!($place, |x: $V, n: gentype::With<$V, i32>| ($function(x, n),))
    };
    ($place:ident, $function:path, $V:ty, xyz) => {
        $crate::call!($place, |x: $V, y: $V, z: $V| ($function(x, y, z),))
    };
    ($place:ident, $function:path, $V:ty, code) => {
        $crate::call!($place, |code: <$V as gentype::Gentype>::Unsigned| ($function(code),))
    };
    ($place:ident, $function:path, $V:ty, x_pair) => {
        $crate::call!($place, |x: $V| $function(x))
    };
    ($place:ident, $function:path, $V:ty, xy_pair) => {
        $crate::call!($place, |x: $V, y: $V| $function(x, y))
    };
}

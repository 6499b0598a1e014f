//! Choosing lanes by index at run time, and the room that a vector takes.
//!
//! For lanes that are known when you write the code, [`swizzle!`](crate::swizzle) is shorter.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let (x, y) = (Float2::new(1.0, 2.0), Float2::new(3.0, 4.0));
//! assert_eq!(shuffle(x, UInt4::new(1, 1, 0, 7)), Float4::new(2.0, 2.0, 1.0, 2.0));
//! assert_eq!(shuffle2(x, y, UInt2::new(3, 0)), Float2::new(4.0, 1.0));
//! assert_eq!((vec_step(x), vec_step(Float3::ZERO)), (2, 4));
//! ```

use crate::arch::accelerate;
use crate::types::cast::cast;
use crate::types::lanewise::{map, zip3};
use crate::types::layout::slot_count;
use crate::{Gentype, Lanes, Primitive, With};

/// The pairs of types that [`shuffle()`] and [`shuffle2`] take, as a bound for generic code.
#[diagnostic::on_unimplemented(
    message = "cannot shuffle `{Self}` by `{M}`",
    label = "no overload matches",
    note = "both have 2, 4, 8 or 16 lanes, and the mask's are unsigned integers of the data's size"
)]
pub trait Shuffle<M = <Self as Gentype>::Unsigned>: Gentype + sealed::Sealed<M> {}

#[diagnostic::do_not_recommend]
impl<V: Gentype + sealed::Sealed<M>, M> Shuffle<M> for V {}

mod sealed {
    use super::{Gentype, Lanes};
    use crate::types::lane::Lane;
    use crate::types::layout::Is;

    pub trait Even {}

    impl Even for Lanes<2> {}
    impl Even for Lanes<4> {}
    impl Even for Lanes<8> {}
    impl Even for Lanes<16> {}

    pub trait Sealed<M> {}

    impl<V, M> Sealed<M> for V
    where
        V: Gentype<Shape: Even>,
        M: Gentype<Shape: Even, Elem: Is<<V::Elem as Lane>::UnsignedLane>>,
    {
    }
}

/// For each lane of `mask`, the lane of `x` that has that index, modulo the width of `x`.
///
/// **Types:** any element at width 2, 4, 8 or 16. The mask has one of those widths too, and
/// unsigned lanes of the element's size.
#[inline(always)]
#[must_use]
pub fn shuffle<V: Shuffle<M>, M: Gentype>(x: V, mask: M) -> With<M, V::Elem> {
    permute(x.into_vector(), mask.into_vector())
}

/// [`shuffle()`] by any integers of the lanes' size.
#[inline(always)]
pub(crate) fn permute<V: Primitive, I: Primitive, R: Primitive<Elem = V::Elem>>(
    x: V,
    indices: I,
) -> R {
    accelerate!(permute(x, indices) else {
        map(indices, #[inline(always)] |index| x.lanes()[cast::<_, u8>(index) as usize % V::LANES])
    })
}

/// As [`shuffle()`], from the lanes of `x` followed by those of `y`.
#[inline(always)]
#[must_use]
pub fn shuffle2<V: Shuffle<M>, M: Gentype>(x: V, y: V, mask: M) -> With<M, V::Elem> {
    zip3(
        shuffle(x, mask),
        shuffle(y, mask),
        mask.into_vector(),
        #[inline(always)]
        |x, y, index| if cast::<_, u64>(index) & V::LANES as u64 == 0 { x } else { y },
    )
}

/// The number of elements that a value takes in memory: its width, but 4 for three lanes.
///
/// Where OpenCL C would name a type, give any value of it, such as `Float3::ZERO`.
#[inline(always)]
#[must_use]
pub const fn vec_step<V: Gentype>(_: V) -> i32 {
    slot_count::<V::Vector>() as i32
}

//! Rounding to a whole number.

use crate::types::mode::Mode;

crate::for_each_type! {
    types(f32, f64), widths(scalar);

    /// The sign is kept, so -0.5 goes up to -0.
    #[inline(always)]
    pub fn [<$name>](value: Gen, mode: Mode) -> Gen {
        // From here up every value is whole, so adding it rounds the fraction away.
        const WHOLE: Gen = 1.0 / Gen::EPSILON;
        let magnitude = value.abs();
        let lift = if magnitude >= WHOLE { 0.0 } else { WHOLE };
        let nearest = ((magnitude + lift) - lift).copysign(value);
        let one_if = |holds: bool| if holds { 1.0 } else { 0.0 };
        let whole = match mode {
            Mode::NearestEven => nearest,
            Mode::TowardZero => nearest.abs() - one_if(nearest.abs() > magnitude),
            Mode::Upward => nearest + one_if(nearest < value),
            Mode::Downward => nearest - one_if(nearest > value),
        };
        whole.copysign(value)
    }
}

// One use of each macro feature, for `include!` into surroundings that could upset generated code.
// It names nothing from Rust's prelude and no primitive type that those surroundings redefine.

/// A body with each kind of rewriting.
#[must_use]
#[overload(types(floats), widths(1, 3))]
pub fn curve(x: Gen, gain: Gen) -> (Gen, [Gen::Elem; Gen::LANES]) {
    let mut y = -x * 0.1 + gain;
    y /= 3.0;
    let lane = |index| y.lane(index);
    (y, ::core::array::from_fn(lane))
}

/// Casts, references and choices.
#[overload(types(i8, i64), widths(1, 2), alias(unsigned))]
pub fn shift<M: OneOf<Gen, Gen::Elem>>(x: &mut Gen, others: &[Gen], count: M) {
    *x = match Gen {
        scalar => *x << count,
        vector => others[0] >> count,
    };
}

/// A vector or a scalar, by value.
#[must_use]
#[dispatch]
#[overload(types(u8, f16), any_width)]
pub fn scale(x: Gen, by: impl OneOf<Gen, Gen::Elem>) -> ::core::option::Option<Gen> {
    ::core::option::Option::Some(x * by)
}

fn split_pair(x: UChar2, y: UChar2) -> (UChar2, Char2) {
    (x + y, (x + y).cmp_lt(x))
}

/// Lifted, with pairs.
#[must_use]
#[wrap(u8 = u8::overflowing_add, packed(u8 = split_pair))]
pub fn carry(x: Gen, y: Gen) -> (Gen, Gen::Mask);

/// Named fields.
#[derive(::core::clone::Clone, ::core::marker::Copy, Gentype)]
pub struct Pixel {
    /// Grey.
    pub level: u8,
    /// Opacity.
    pub alpha: u8,
}

/// A generic newtype.
#[derive(::core::clone::Clone, ::core::marker::Copy, Gentype)]
pub struct Wrapper<V>(pub V);

impl Pixel {
    /// A method, with a closure that loops.
    #[must_use]
    #[dispatch]
    pub fn brighten(self, mut steps: u8, _unused: u8) -> Self {
        let mut run = |mut pixel: Self| {
            while steps > 0 {
                pixel = carry(pixel, 1).0;
                steps -= 1;
            }
            pixel
        };
        run(self)
    }
}

for_each_type! {
    types(i16, f32), widths(2);
    /// Swaps the lanes of a `$type`.
    #[must_use]
    pub fn [<swap_ $name>](mut v: Gen) -> [Gen; Gen::LANES] {
        swizzle!(v.xy = swizzle!(v.yx));
        [v; Gen::LANES]
    }
}

/// On whole slices, with each kind of parameter.
#[must_use]
#[overload(types(u8, f16), widths(1, 4), slices)]
pub fn blend(x: Gen, y: Gen, gain: Gen::Elem, table: &[Gen::Elem], _: u8) -> Gen {
    x * gain + y + table[0]
}

/// A test on whole slices.
#[must_use]
#[overload(types(u8), slices)]
pub fn is_blank(x: Gen) -> Gen::Mask {
    x.cmp_eq(32)
}

/// Calls each function of slices.
pub fn tidy(from: &[u8], to: &mut [u8]) -> ::core::option::Option<::core::primitive::usize> {
    blend::map(from, from, 2, from, 0, to);
    blend::update(to, blend::sum(from, 1, 2, from, 0), 2, from, 0);
    is_blank::position(&to[is_blank::count(from)..])
}

//! The one table of element types. Everything that varies by type derives from it.

use std::fmt;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::options::Root;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Signed,
    Unsigned,
    Float,
    Bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Elem {
    pub rust: &'static str,
    /// The stem of the vector aliases. In lower case it is OpenCL's name.
    pub stem: &'static str,
    pub bytes: u8,
    pub class: Class,
}

const fn elem(rust: &'static str, stem: &'static str, bytes: u8, class: Class) -> Elem {
    Elem { rust, stem, bytes, class }
}

pub const ELEMS: [Elem; 11] = [
    elem("i8", "Char", 1, Class::Signed),
    elem("i16", "Short", 2, Class::Signed),
    elem("i32", "Int", 4, Class::Signed),
    elem("i64", "Long", 8, Class::Signed),
    elem("u8", "UChar", 1, Class::Unsigned),
    elem("u16", "UShort", 2, Class::Unsigned),
    elem("u32", "UInt", 4, Class::Unsigned),
    elem("u64", "ULong", 8, Class::Unsigned),
    elem("f16", "Half", 2, Class::Float),
    elem("f32", "Float", 4, Class::Float),
    elem("f64", "Double", 8, Class::Float),
];

/// The mask of a scalar. It has no vectors and belongs to no named set.
pub const BOOL: Elem = elem("bool", "Bool", 1, Class::Bool);

/// Integers that are the lanes of no vector. They belong to no named set. A size of 0 is a pointer's.
const LONE_INTEGERS: [Elem; 4] = [
    elem("isize", "ISize", 0, Class::Signed),
    elem("usize", "USize", 0, Class::Unsigned),
    elem("i128", "I128", 16, Class::Signed),
    elem("u128", "U128", 16, Class::Unsigned),
];

pub const VECTOR_WIDTHS: [u8; 5] = [2, 3, 4, 8, 16];

impl Elem {
    pub fn named(name: &str) -> Option<Self> {
        ELEMS.into_iter().chain([BOOL]).find(|elem| elem.rust == name)
    }

    /// The same, or one of the integers that can be listed but are no lanes.
    pub fn listed(name: &str) -> Option<Self> {
        Self::named(name).or_else(|| LONE_INTEGERS.into_iter().find(|elem| elem.rust == name))
    }

    pub fn is_lone_integer(self) -> bool {
        LONE_INTEGERS.contains(&self)
    }

    pub fn has_vectors(self) -> bool {
        ELEMS.contains(&self)
    }

    /// The members of a named set, or the one type of that name.
    pub fn set(name: &str) -> Option<Vec<Self>> {
        let classes: &[Class] = match name {
            "all" => &[Class::Signed, Class::Unsigned, Class::Float],
            "integers" => &[Class::Signed, Class::Unsigned],
            "signed" => &[Class::Signed],
            "unsigned" => &[Class::Unsigned],
            "floats" => &[Class::Float],
            _ => return Self::listed(name).map(|elem| vec![elem]),
        };
        Some(ELEMS.into_iter().filter(|elem| classes.contains(&elem.class)).collect())
    }

    /// The integer type of the same size.
    pub fn twin(self, class: Class) -> Self {
        let same_size = |other: &Self| other.class == class && other.bytes == self.bytes;
        ELEMS.into_iter().chain(LONE_INTEGERS).find(same_size).unwrap_or(self)
    }

    pub fn is_half(self) -> bool {
        self.class == Class::Float && self.bytes == 2
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Fixed(u8),
    /// Every vector width at once, through a const parameter.
    AnyVector,
}

impl Width {
    pub const SCALAR: Self = Self::Fixed(1);
}

impl ToTokens for Width {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Fixed(lanes) => Literal::u8_unsuffixed(*lanes).to_tokens(tokens),
            Self::AnyVector => Ident::new("__LANES", Span::call_site()).to_tokens(tokens),
        }
    }
}

/// A scalar or vector type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ty {
    pub elem: Elem,
    pub width: Width,
}

impl Ty {
    pub fn scalar(elem: Elem) -> Self {
        Self { elem, width: Width::SCALAR }
    }

    pub fn is_scalar(self) -> bool {
        self.width == Width::SCALAR
    }

    pub fn with(self, elem: Elem) -> Self {
        Self { elem, ..self }
    }

    pub fn twin(self, class: Class) -> Self {
        self.with(self.elem.twin(class))
    }

    pub fn mask(self) -> Self {
        if self.is_scalar() { Self::scalar(BOOL) } else { self.twin(Class::Signed) }
    }

    /// The `4` of `float4`; empty for a scalar.
    pub fn width_suffix(self) -> String {
        match self.width {
            Width::Fixed(1) => String::new(),
            Width::Fixed(lanes) => lanes.to_string(),
            Width::AnyVector => "N".to_owned(),
        }
    }

    /// A path that is valid in both type and expression position.
    pub fn path(self, root: &Root) -> TokenStream {
        let name = Ident::new(self.elem.rust, Span::call_site());
        let elem =
            if self.elem.is_half() { quote!(#root::f16) } else { quote!(::core::primitive::#name) };
        let width = self.width;
        if self.is_scalar() { elem } else { quote!(#root::Vector::<#elem, #width>) }
    }
}

/// The name that a user writes: `f32` or `Float4`.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_scalar() {
            f.write_str(self.elem.rust)
        } else {
            write!(f, "{}{}", self.elem.stem, self.width_suffix())
        }
    }
}

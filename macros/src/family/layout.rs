//! Where `Gen` sits inside a parameter or result type, and code that converts values there.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{GenericArgument, Path, PathArguments, Type};

use crate::related::{GEN, GenPath};
use crate::tokens::mentions;

pub enum Layout {
    /// Does not depend on `Gen`.
    Fixed,
    Path(GenPath),
    Tuple(Vec<Layout>),
    Array(Box<Layout>),
    /// With the path that names the `Option`.
    Option(Path, Box<Layout>),
    Borrow {
        path: GenPath,
        mutable: bool,
        slice: bool,
    },
    /// Depends on `Gen` in some other way.
    Opaque,
}

/// Converts the value at one `Gen`-dependent place.
pub type Leaf<'a> = dyn Fn(&Layout, TokenStream) -> Option<TokenStream> + 'a;

impl Layout {
    pub fn of(ty: &Type) -> Self {
        if !mentions(ty, GEN) {
            return Self::Fixed;
        }
        if let Some(path) = GenPath::of(ty) {
            return Self::Path(path);
        }
        match ty {
            Type::Group(inner) => Self::of(&inner.elem),
            Type::Paren(inner) => Self::of(&inner.elem),
            Type::Tuple(tuple) => Self::Tuple(tuple.elems.iter().map(Self::of).collect()),
            Type::Array(array) => Self::Array(Box::new(Self::of(&array.elem))),
            Type::Reference(reference) => {
                let (target, slice) = match &*reference.elem {
                    Type::Slice(slice) => (&*slice.elem, true),
                    other => (other, false),
                };
                let mutable = reference.mutability.is_some();
                GenPath::of(target).map_or(Self::Opaque, |path| Self::Borrow {
                    path,
                    mutable,
                    slice,
                })
            }
            _ => Self::of_option(ty).unwrap_or(Self::Opaque),
        }
    }

    fn of_option(ty: &Type) -> Option<Self> {
        let Type::Path(written) = ty else { return None };
        let mut path = written.path.clone();
        let last = path.segments.last_mut().filter(|last| last.ident == "Option")?;
        let PathArguments::AngleBracketed(arguments) = std::mem::take(&mut last.arguments) else {
            return None;
        };
        match arguments.args.first()? {
            GenericArgument::Type(payload) => Some(Self::Option(path, Box::new(Self::of(payload)))),
            _ => None,
        }
    }

    /// Whether this is `Gen` itself, by value.
    pub fn is_gen(&self) -> bool {
        matches!(self, Self::Path(path) if path.steps.is_empty())
    }

    /// An expression for `value` with `leaf` applied at each place that depends on `Gen`.
    /// `None` if `leaf` refuses one.
    pub fn convert(&self, value: TokenStream, leaf: &Leaf<'_>) -> Option<TokenStream> {
        let part = Ident::new("__part", Span::mixed_site());
        let map = |owner: TokenStream, inner: &Self, value: TokenStream| {
            let converted = inner.convert(quote!(#part), leaf)?;
            let unchanged = part == converted.to_string();
            Some(if unchanged { value } else { quote!(#owner::map(#value, |#part| #converted)) })
        };
        match self {
            Self::Fixed => Some(value),
            Self::Tuple(parts) => {
                let names: Vec<_> = (0..parts.len()).map(|i| format_ident!("{part}{i}")).collect();
                let converted =
                    parts.iter().zip(&names).map(|(p, name)| p.convert(quote!(#name), leaf));
                let converted = converted.collect::<Option<Vec<_>>>()?;
                Some(quote!({ let (#(#names,)*) = #value; (#(#converted,)*) }))
            }
            Self::Array(inner) => map(quote!(<[_; _]>), inner, value),
            Self::Option(path, inner) => map(quote!(#path), inner, value),
            Self::Path(_) | Self::Borrow { .. } | Self::Opaque => leaf(self, value),
        }
    }
}

/// Whether `Gen` itself appears in the tokens, other than at the start of a related type.
pub fn mentions_gen_itself(tokens: &impl quote::ToTokens) -> bool {
    let mut found = false;
    let scanned = crate::related::replace_paths(tokens.to_token_stream(), &mut |path| {
        found |= path.steps.is_empty() && path.member.is_none();
        Ok(TokenStream::new())
    });
    found || scanned.is_err()
}

//! Sends each of the user's attributes to the generated items where it has its effect.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta, parse_quote};

use crate::function::name_of;

#[derive(Default)]
pub struct Attributes {
    /// What callers see: docs, `must_use`, `deprecated`.
    pub interface: Vec<Attribute>,
    /// `cfg` and lint levels, which every item needs.
    pub everywhere: Vec<Attribute>,
    /// `doc(hidden)`, which hides the trait with its function.
    pub hidden: Option<Attribute>,
    /// `track_caller`, which each layer of the call needs.
    pub track_caller: Option<Attribute>,
    /// The rest concern the body: `inline`, `cold`, `dispatch` and other attribute macros.
    body: Vec<Attribute>,
}

impl Attributes {
    pub fn sort(written: &[Attribute]) -> Self {
        let mut sorted = Self::default();
        for mut attribute in written.iter().cloned() {
            match (name_of(&attribute).as_str(), &mut attribute.meta) {
                ("doc", Meta::List(list)) if list.tokens.to_string() == "hidden" => {
                    sorted.hidden = Some(attribute);
                }
                ("doc" | "must_use" | "deprecated", _) => sorted.interface.push(attribute),
                ("cfg" | "allow" | "warn" | "deny" | "forbid", _) => {
                    sorted.everywhere.push(attribute);
                }
                // The lint fires in some of the generated items at most.
                ("expect", Meta::List(list)) => {
                    list.path = parse_quote!(allow);
                    sorted.everywhere.push(attribute);
                }
                ("track_caller", _) => sorted.track_caller = Some(attribute),
                _ => sorted.body.push(attribute),
            }
        }
        sorted
    }

    pub fn for_overloads(&self) -> TokenStream {
        let Self { body, track_caller, .. } = self;
        let inline = inline_unless_decided(body);
        quote!(#(#inline)* #track_caller #(#body)*)
    }
}

/// Only inlined code gets its caller's instruction set. Unoptimised code is spared, as it would
/// keep the stack slots of every inlined body.
pub fn inline_unless_decided<'a>(
    written: impl IntoIterator<Item = &'a Attribute>,
) -> Vec<Attribute> {
    let decides = |attribute| {
        matches!(&*name_of(attribute), "inline" | "cold" | "dispatch" | "target_feature")
    };
    if written.into_iter().any(decides) {
        return Vec::new();
    }
    parse_quote! {
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
    }
}

/// Code that is right for every type looks needless or absurd for some.
pub fn allow_for_some_types() -> TokenStream {
    quote! {
        #[allow(
            unused_comparisons,
            clippy::absurd_extreme_comparisons,
            clippy::cast_lossless,
            clippy::excessive_precision,
            clippy::needless_range_loop,
            clippy::reversed_empty_ranges,
            clippy::unnecessary_cast,
            clippy::useless_conversion
        )]
    }
}

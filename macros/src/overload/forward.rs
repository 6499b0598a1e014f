//! Overloads that convert their arguments, call another overload, and convert its result.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, Result, Type};

use crate::family::layout::Layout;
use crate::family::{Family, Instance, same_type};
use crate::table::Ty;

pub struct Forward<'a> {
    pub family: &'a Family,
    /// Converts one part of a value, given what `Gen` is on each side.
    pub convert: fn(&Family, &Layout, TokenStream, Ty, Ty) -> Option<TokenStream>,
    /// The error for a type that has a part which it refuses.
    pub refusal: &'static str,
}

impl Forward<'_> {
    /// The overloads for `ty` that `callee` serves.
    pub fn implement(&self, ty: Ty, callee: &Instance) -> Result<TokenStream> {
        // Choices that coincide for one type may differ for the other.
        let is_served = |caller: &&Instance| {
            let mut pairs = caller.choices.iter().zip(&callee.choices);
            pairs.all(|((_, a), (_, b))| same_type(a, b, callee.ty))
        };
        let callers = self.family.instances(ty);
        callers.iter().filter(is_served).map(|caller| self.overload(caller, callee)).collect()
    }

    fn overload(&self, caller: &Instance, callee: &Instance) -> Result<TokenStream> {
        let Self { family, convert, refusal } = *self;
        let cast = |ty: &Type, value: TokenStream, from: Ty, to: Ty| {
            let layout = Layout::of(&syn::parse2(caller.apply_choices(ty)?)?);
            let leaf = |layout: &Layout, value| convert(family, layout, value, from, to);
            layout.convert(value, &leaf).ok_or_else(|| Error::new_spanned(ty, refusal))
        };
        let params = &family.signature.params;
        let names: Vec<_> = params.iter().map(|param| param.name.to_token_stream()).collect();
        let arguments = params.iter().zip(&names);
        let arguments =
            arguments.map(|(param, name)| cast(&param.ty, name.clone(), caller.ty, callee.ty));
        let (path, arguments) = (family.path_of(callee)?, arguments.collect::<Result<Vec<_>>>()?);
        let call = family.call(quote!(#path(#(#arguments),*)));
        let result = cast(&family.signature.output_type(), call, callee.ty, caller.ty)?;
        family.implement(caller, None, &names, &quote!({ #result }))
    }
}

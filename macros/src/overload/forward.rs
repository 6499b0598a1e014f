//! Overloads that convert their arguments, call another overload, and convert its result.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, Result, Type};

use crate::family::Family;
use crate::family::layout::Layout;
use crate::instance::{Choice, Instance, same_type};
use crate::options::Root;
use crate::table::Ty;

#[derive(Clone, Copy)]
pub struct Conversion {
    /// Converts one part of a value, given what `Gen` is on each side.
    pub of_part: fn(&Root, &Layout, TokenStream, Ty, Ty) -> Option<TokenStream>,
    /// The error for a type that has a part which it refuses.
    pub refusal: &'static str,
}

/// Carries values between two overloads.
pub struct Crossing<'a> {
    pub root: &'a Root,
    pub conversion: Conversion,
    pub caller: &'a Instance,
    pub callee: &'a Instance,
}

impl Crossing<'_> {
    pub fn argument(&self, ty: &Type, value: TokenStream) -> Result<TokenStream> {
        self.convert(ty, value, self.caller.ty, self.callee.ty)
    }

    pub fn result(&self, ty: &Type, value: TokenStream) -> Result<TokenStream> {
        self.convert(ty, value, self.callee.ty, self.caller.ty)
    }

    fn convert(&self, ty: &Type, value: TokenStream, from: Ty, to: Ty) -> Result<TokenStream> {
        let Conversion { of_part, refusal } = self.conversion;
        let layout = Layout::of(&syn::parse2(self.caller.apply_choices(ty)?)?);
        let leaf = |layout: &Layout, value| of_part(self.root, layout, value, from, to);
        layout.convert(value, &leaf).ok_or_else(|| Error::new_spanned(ty, refusal))
    }
}

/// The overloads for `ty` that `callee` serves. Choices that coincide for one type may differ for the other.
pub fn callers(ty: Ty, callee: &Instance, choices: &[Choice]) -> Vec<Instance> {
    let mut callers = Instance::all(ty, choices);
    callers.retain(|caller| {
        caller
            .choices
            .iter()
            .zip(&callee.choices)
            .all(|((_, a), (_, b))| same_type(a, b, callee.ty))
    });
    callers
}

pub fn overload(
    family: &Family,
    conversion: Conversion,
    caller: &Instance,
    callee: &Instance,
) -> Result<TokenStream> {
    let (crossing, params) =
        (Crossing { root: &family.root, conversion, caller, callee }, &family.signature.params);
    let names: Vec<_> = params.iter().map(|param| param.name.to_token_stream()).collect();
    let arguments =
        params.iter().zip(&names).map(|(param, name)| crossing.argument(&param.ty, name.clone()));
    let (path, arguments) = (family.path_of(callee)?, arguments.collect::<Result<Vec<_>>>()?);
    let result = crossing
        .result(&family.signature.output_type(), family.call(quote!(#path(#(#arguments),*))))?;
    family.implement(caller, None, &names, &quote!({ #result }))
}

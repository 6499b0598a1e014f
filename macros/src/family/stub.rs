//! Keeps one mistake to one error: a refused function still exists for its callers.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use super::{Function, default_trait_name};

/// Runs `expand`. If it fails, emits the error with items that accept any use.
pub fn expand_or_stub(
    expand: fn(TokenStream, &Function) -> Result<TokenStream>,
    options: TokenStream,
    item: TokenStream,
) -> TokenStream {
    let function: Function = match syn::parse2(item.clone()) {
        Ok(function) => function,
        Err(error) => return [error.into_compile_error(), item].into_iter().collect(),
    };
    expand(options, &function).unwrap_or_else(|error| {
        let Function { vis, sig, .. } = &function;
        let (error, name) = (error.into_compile_error(), &sig.ident);
        let inputs = sig.inputs.iter().map(|input| match input {
            syn::FnArg::Receiver(receiver) => quote!(#receiver),
            syn::FnArg::Typed(_) => quote!(_: impl ::core::marker::Sized),
        });
        let bound = default_trait_name(name).ok().filter(|_| sig.receiver().is_none());
        let bound = bound.map(|bound| quote!(#vis trait #bound {} impl<T> #bound for T {}));
        // An error in place of the result type also silences whatever uses that result.
        quote!(#vis fn #name(#(#inputs),*) -> #error { loop {} } #bound)
    })
}

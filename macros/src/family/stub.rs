//! Keeps one mistake to one error: a refused function still exists for its callers.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Error, FnArg, Result};

use super::default_trait_name;
use crate::function::Function;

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
    expand(options.clone(), &function).unwrap_or_else(|error| stub(&function, options, error))
}

fn stub(function: &Function, options: TokenStream, error: Error) -> TokenStream {
    let Function { vis, sig, .. } = function;
    let (error, name) = (error.into_compile_error(), &sig.ident);
    let inputs = sig.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) => quote!(#receiver),
        FnArg::Typed(_) => quote!(_: impl ::core::marker::Sized),
    });
    let has_slices = options.clone().into_iter().any(|token| token.to_string() == "slices");
    let slices = has_slices.then(|| quote!(#[allow(warnings)] #vis type #name = [(); #error];));
    let bound = named_trait(options).or_else(|| default_trait_name(name).ok());
    let bound = bound.filter(|_| sig.receiver().is_none()).map(|bound| {
        quote! {
            #[allow(warnings)]
            #vis trait #bound<A = (), B = (), C = ()> {}
            impl<T, A, B, C> #bound<A, B, C> for T {}
        }
    });
    // An error inside the result type also silences whatever uses that result.
    quote! {
        #[allow(warnings)]
        #vis fn #name(#(#inputs),*) -> [(); #error] { loop {} }
        #bound
        #slices
    }
}

/// The value of `trait = Name`, from options that may not parse as a whole.
fn named_trait(options: TokenStream) -> Option<Ident> {
    let mut tokens = options.into_iter().skip_while(|token| token.to_string() != "trait");
    syn::parse2(tokens.nth(2)?.into()).ok()
}

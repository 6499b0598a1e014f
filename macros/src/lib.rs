//! The procedural macros of `gentype`, which re-exports and documents them.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "documented on the re-exports, where links and examples work")]

mod body;
mod derive;
mod dispatch;
mod element;
mod family;
mod for_each_type;
mod fragments;
mod function;
mod instance;
mod kernel;
mod manual;
mod matrix;
mod options;
mod overload;
mod related;
mod surroundings;
mod swizzle;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
mod wrap;

use proc_macro::TokenStream;

use crate::fragments::parenthesize;

#[proc_macro_attribute]
pub fn overload(options: TokenStream, item: TokenStream) -> TokenStream {
    overload::expand_or_stub(options.into(), parenthesize(item)).into()
}

#[proc_macro_attribute]
pub fn wrap(options: TokenStream, item: TokenStream) -> TokenStream {
    family::expand_or_stub(wrap::expand, options.into(), item.into()).into()
}

#[proc_macro_attribute]
pub fn dispatch(options: TokenStream, item: TokenStream) -> TokenStream {
    dispatch::expand_or_keep(options.into(), parenthesize(item)).into()
}

#[proc_macro_attribute]
pub fn kernel(options: TokenStream, item: TokenStream) -> TokenStream {
    kernel::expand_or_stub(options.into(), parenthesize(item)).into()
}

#[proc_macro_derive(Element, attributes(element))]
pub fn derive_element(item: TokenStream) -> TokenStream {
    or_error(element::expand(item.into()))
}

#[proc_macro_derive(Gentype, attributes(gentype))]
pub fn derive_gentype(item: TokenStream) -> TokenStream {
    or_error(derive::expand(item.into()))
}

#[proc_macro]
pub fn swizzle(input: TokenStream) -> TokenStream {
    or_error(swizzle::expand(parenthesize(input)))
}

#[proc_macro]
pub fn for_each_type(input: TokenStream) -> TokenStream {
    or_error(for_each_type::expand(parenthesize(input)))
}

#[doc(hidden)]
#[proc_macro]
pub fn __manual_page(name: TokenStream) -> TokenStream {
    or_error(manual::expand(name.into()))
}

fn or_error(result: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    result.unwrap_or_else(syn::Error::into_compile_error).into()
}

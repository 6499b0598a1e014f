//! The back ends: from the IR to Rust.

pub mod cpu;
pub mod gpu;
mod rust;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Path, PathArguments};

use super::builtins::syncs::Sync;
use crate::tokens::locate;

/// A call of the group's method for a sync. It has the user's span, so that a fault names that line.
fn sync_call(
    runtime: &TokenStream,
    at: Span,
    sync: &Sync,
    arguments: &[TokenStream],
) -> TokenStream {
    let (runtime, method) = (locate(runtime.clone(), at), Ident::new(sync.method, at));
    let as_trait = sync.is_copy().then(|| quote_spanned!(at=> as #runtime::Copies));
    let generics = sync.fold.as_ref().map(|(operator, inclusive)| {
        let (operator, inclusive) = (locate(quote!(#operator), at), inclusive.iter());
        quote_spanned!(at=> ::<#runtime::operator::#operator, #(#inclusive,)* _>)
    });
    let source = sync.shuffle.iter().map(|kind| quote!(#runtime::shuffle::#kind));
    quote_spanned!(at=> <#runtime::Group<'_> #as_trait>::#method #generics (#(#arguments,)* #(#source)*))
}

/// A helper's path, and apart from it the generic arguments of the call.
fn helper_path(path: &Path) -> (Path, PathArguments) {
    let mut path = path.clone();
    let generics = path.segments.last_mut().map(|last| std::mem::take(&mut last.arguments));
    (path, generics.unwrap_or_default())
}

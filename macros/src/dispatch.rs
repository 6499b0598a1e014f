//! `#[dispatch]`: the body becomes a closure that the library inlines into one function for each
//! instruction set. The feature lists and all `unsafe` thus stay in the library.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Error, FnArg, ImplItem, ImplItemFn, ItemImpl, Pat, Result, Type, parse_quote,
};

use crate::body::closures;
use crate::function::{Function, name_of};
use crate::options::{self, Root};

/// The expansion, or the error beside the unchanged item so that its callers still compile.
pub fn expand_or_keep(options: TokenStream, item: TokenStream) -> TokenStream {
    expand(options, item.clone())
        .unwrap_or_else(|error| [error.into_compile_error(), item].into_iter().collect())
}

fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let mut root = Root::default();
    options::parse(options.clone(), |entry| {
        if entry.name != "crate" {
            return Err(entry.unknown("nothing, or `crate = path`"));
        }
        entry.root().map(|path| root = path)
    })?;
    if let Ok(block) = syn::parse2(item.clone()) {
        return Ok(on_each_method(block, &parse_quote!(#[#root::dispatch(#options)])));
    }
    let Function { attrs, vis, mut sig, body } = syn::parse2(item)?;
    // Those macros pass this one on to each of their overloads, whichever is written first.
    if attrs.iter().any(|attribute| matches!(name_of(attribute).as_str(), "overload" | "wrap")) {
        let body = body.map_or_else(|| quote!(;), ToTokens::into_token_stream);
        return Ok(quote!(#(#attrs)* #[#root::dispatch(#options)] #vis #sig #body));
    }
    let Some(mut body) = body else {
        let message = "`#[dispatch]` needs a body; put it on each implementation of this method";
        return Err(Error::new(sig.ident.span(), message));
    };
    if let Some(keyword) = sig.constness {
        let message = "the instruction set is chosen at run time; remove `const`";
        return Err(Error::new(keyword.span, message));
    }
    if let Some(keyword) = sig.asyncness {
        let message = "an `async fn` cannot be dispatched; move the computation into a plain \
                       function and put `#[dispatch]` on that";
        return Err(Error::new(keyword.span, message));
    }
    if let Some(attribute) = attrs.iter().find(|attribute| name_of(attribute) == "track_caller") {
        let message = "the caller's location cannot pass through `#[dispatch]`; remove this, or \
                       make the checks in a plain function that calls the dispatched one";
        return Err(Error::new_spanned(attribute, message));
    }
    closures::inline_and_redispatch(&mut body, &root);

    let (mut arguments, mut patterns) = (Vec::new(), Vec::new());
    let typed = sig.inputs.iter_mut().filter_map(|input| match input {
        FnArg::Typed(typed) if typed.attrs.is_empty() => Some(typed),
        _ => None,
    });
    for (index, typed) in typed.enumerate() {
        let name = match &*typed.pat {
            Pat::Ident(binding) => {
                let mut name = binding.ident.clone();
                name.set_span(Span::mixed_site().located_at(name.span()));
                name
            }
            _ => Ident::new(&format!("__arg{index}"), Span::mixed_site()),
        };
        let pattern = std::mem::replace(&mut *typed.pat, parse_quote!(#name));
        if is_vector(&typed.ty, &root) {
            body.stmts
                .insert(0, parse_quote!(let #pattern = #root::__private::InPieces::join(#name);));
            patterns.push(name.to_token_stream());
            arguments.push(quote!(#root::__private::InPieces::new(&#name)));
        } else {
            patterns.push(pattern.into_token_stream());
            arguments.push(name.into_token_stream());
        }
    }
    let dispatcher = dispatcher(&root, arguments.len());

    let mut output = sig.output.clone();
    InferOpaque.visit_return_type_mut(&mut output);
    // Inlined into another dispatched function, the choice folds away.
    let decided = attrs.iter().any(|attribute| attribute.path().is_ident("inline"));
    let inline = (!decided).then(|| quote!(#[inline(always)] #[allow(clippy::inline_always)]));
    let mut function_body = TokenStream::new();
    body.brace_token.surround(&mut function_body, |tokens| {
        tokens.extend(quote! {
            #dispatcher
            __dispatch(
                #(#arguments,)*
                #[inline(always)] move |#(#patterns),*| #output #body
            )
        });
    });
    Ok(quote!(#(#attrs)* #inline #vis #sig #function_body))
}

/// Declares `__dispatch`, which takes this many arguments and a closure of them, and runs the
/// closure compiled for the instruction set in use.
pub fn dispatcher(root: &Root, arguments: usize) -> TokenStream {
    let signature = dispatcher_signature(arguments);
    quote!(#root::__private::dispatcher!(#signature);)
}

pub fn dispatcher_signature(arguments: usize) -> TokenStream {
    let names = (0..arguments).map(|index| format_ident!("__argument{index}"));
    let types = (0..arguments).map(|index| format_ident!("__Argument{index}"));
    quote!(fn __dispatch(#(#names: #types),*))
}

/// Marks the methods that can be dispatched, and are not yet.
fn on_each_method(mut block: ItemImpl, attribute: &Attribute) -> TokenStream {
    for item in &mut block.items {
        if let ImplItem::Fn(ImplItemFn { attrs, sig, .. }) = item
            && sig.constness.is_none()
            && sig.asyncness.is_none()
            && !attrs.iter().any(|other| {
                matches!(&*name_of(other), "dispatch" | "target_feature" | "track_caller")
            })
        {
            attrs.push(attribute.clone());
        }
    }
    block.into_token_stream()
}

/// Whether this is how `#[overload]` spells a vector.
fn is_vector(ty: &Type, root: &Root) -> bool {
    let spelling = |tokens: TokenStream| tokens.to_string().replace(char::is_whitespace, "");
    spelling(quote!(#ty)).starts_with(&spelling(quote!(#root::Vector::<)))
}

/// A closure cannot name `impl Trait`, but can infer it.
struct InferOpaque;

impl VisitMut for InferOpaque {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::ImplTrait(_) => *ty = parse_quote!(_),
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }
}

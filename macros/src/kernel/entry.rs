//! The items that a kernel or a helper becomes.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Path, Result, ReturnType, parse_quote};

use super::front::{Resolved, resolve};
use super::options::Options;
use super::params::Param;
use crate::function::Function;

pub struct Kernel<'a> {
    pub options: &'a Options,
    pub function: &'a Function,
    pub params: &'a [Param],
}

impl Kernel<'_> {
    /// The user's attributes, but for the documentation.
    pub fn attributes(&self) -> impl Iterator<Item = &Attribute> {
        self.function.attrs.iter().filter(|attribute| !attribute.path().is_ident("doc"))
    }

    /// An expression for the size of group that the attribute fixes, if it does.
    pub fn required_size(&self) -> TokenStream {
        let Some(sizes) = &self.options.local_size else {
            return quote!(::core::option::Option::None);
        };
        let padding = (sizes.len()..3).map(|_| quote!(1));
        quote!(::core::option::Option::Some(const { [#(#sizes,)* #(#padding),*] }))
    }
}

/// The expansion. If it fails, the error in a `launch` that accepts any use.
pub fn expand_or_stub(options: TokenStream, item: TokenStream) -> TokenStream {
    let function: Function = match syn::parse2(with_bare_blocks(item.clone())) {
        Ok(function) => function,
        Err(error) => return [error.into_compile_error(), item].into_iter().collect(),
    };
    let mut parsed = Options::default();
    parsed.parse(options).and_then(|()| expand(&parsed, &function)).unwrap_or_else(|error| {
        let mut errors = error.into_iter().map(Error::into_compile_error);
        let (Function { vis, sig, .. }, error) = (&function, errors.next());
        let (name, anything) = (&sig.ident, quote!(_: impl ::core::marker::Sized));
        let inputs = sig.inputs.iter().map(|_| &anything);
        let inputs = quote!(#(#inputs),*);
        let methods = if parsed.is_helper {
            let runtime = parsed.runtime();
            quote! {
                #vis fn __lowered(#anything, #anything, #anything, #inputs) -> #error { loop {} }
                #vis fn __strips(#anything, #anything, #anything, #anything, #inputs) -> #error { loop {} }
                #vis fn __lanes(#anything, #anything, #anything, #anything, #inputs) -> #error { loop {} }
                #vis fn __scalar(#anything, #inputs) -> #error { loop {} }
                #vis const fn __takes_turns(_: u32) -> bool { false }
                #vis const __SHARED_PARAMETERS: u128 = 0;
                #vis const fn __has(_: #runtime::strips::Property, _: u32) -> bool { true }
            }
        } else {
            quote! {
                #vis fn launch(#anything, #inputs) -> #error { loop {} }
                #vis fn check(#anything, #inputs) -> #error { loop {} }
                #vis unsafe fn launch_on(#anything, #anything, #inputs) -> #error { loop {} }
            }
        };
        let runtime = parsed.runtime();
        quote! {
            #[allow(non_camel_case_types)]
            #vis enum #name {}
            unsafe impl #runtime::Helper for #name {}
            impl #name { #methods }
            #(#errors)*
        }
    })
}

/// Unwraps each `$block` of a `macro_rules!`, after which `syn` would demand a semicolon.
fn with_bare_blocks(tokens: TokenStream) -> TokenStream {
    let unwrap = |token| {
        let TokenTree::Group(group) = token else { return token };
        let inside = with_bare_blocks(group.stream());
        if group.delimiter() == Delimiter::None
            && let [TokenTree::Group(block)] = &Vec::from_iter(inside.clone())[..]
            && block.delimiter() == Delimiter::Brace
        {
            return block.clone().into();
        }
        let mut rebuilt = Group::new(group.delimiter(), inside);
        rebuilt.set_span(group.span());
        rebuilt.into()
    };
    tokens.into_iter().map(unwrap).collect()
}

fn expand(options: &Options, function: &Function) -> Result<TokenStream> {
    let Function { attrs, vis, sig, body } = function;
    let Some(mut body) = body.clone() else {
        return Err(Error::new(sig.ident.span(), "a kernel needs a body"));
    };
    let keywords = [
        sig.constness.map(|k| k.span),
        sig.asyncness.map(|k| k.span),
        sig.unsafety.map(|k| k.span),
        sig.abi.as_ref().map(Spanned::span),
    ];
    if let Some(span) = keywords.into_iter().flatten().next() {
        return Err(Error::new(span, "a kernel is a plain `fn`; remove this"));
    }
    if let (false, ReturnType::Type(_, ty)) = (options.is_helper, &sig.output) {
        let message = "a kernel returns nothing; write to a `&mut` parameter, or mark this `#[kernel(helper)]`";
        return Err(Error::new_spanned(ty, message));
    }
    let params = sig
        .inputs
        .iter()
        .map(|input| Param::new(input, options.is_helper))
        .collect::<Result<Vec<_>>>()?;
    crate::body::closures::inline(&mut body, &options.root);
    for Param { name, .. } in params.iter().filter(|param| param.mutable) {
        body.stmts.insert(0, parse_quote!(let mut #name = #name;));
    }
    let kernel = Kernel { options, function, params: &params };
    let Resolved { function: resolved, rewritten } = resolve(&sig.ident, options, &params, &body)?;
    let (on_cpu, name_checks) = (kernel.on_cpu(&resolved)?, name_checks(options, &rewritten));
    // The target is not known here, so the mistakes that only a GPU minds wait for a build for it.
    let on_gpu = kernel.on_gpu(&resolved).unwrap_or_else(Error::into_compile_error);
    let docs = attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let (beside, launch_on) = if options.is_helper {
        (helper_front(options, function, &params), quote!())
    } else {
        (quote!(#(#docs)*), kernel.launch_on()?)
    };
    let name = &sig.ident;
    Ok(quote! {
        #beside
        #[allow(non_camel_case_types, dead_code, clippy::empty_enums)]
        #vis enum #name {}

        #[cfg(not(target_arch = "nvptx64"))]
        impl #name {
            #on_cpu

            #launch_on
        }

        #[cfg(target_arch = "nvptx64")]
        const _: () = { #on_gpu };

        #name_checks
    })
}

/// Built-ins are found by name, and need no import. Where the name means a function of the user's
/// instead, rustc finds the inner import here ambiguous, and shows both.
fn name_checks(options: &Options, rewritten: &[Path]) -> TokenStream {
    let (runtime, mut seen) = (options.runtime(), std::collections::HashSet::new());
    let names =
        rewritten.iter().filter_map(Path::get_ident).filter(|name| seen.insert(name.to_string()));
    let names = Vec::from_iter(names);
    quote! {
        #[allow(unused_imports, clippy::wildcard_imports, clippy::single_component_path_imports)]
        const _: () = { use #runtime::built_ins::*; #(use #names as _;)* };
    }
}

/// The function as documentation shows it. It cannot be called, so a call that `#[kernel]` has not
/// rewritten is an error that says why.
fn helper_front(options: &Options, function: &Function, params: &[Param]) -> TokenStream {
    let (Function { attrs, vis, sig, .. }, root) = (function, &options.root);
    let (name, mut sig) = (&sig.ident, sig.clone());
    sig.generics
        .make_where_clause()
        .predicates
        .push(parse_quote!(for<'__any> &'__any (): #root::__private::kernel::InKernel));
    let (docs, names) = (
        attrs.iter().filter(|attribute| attribute.path().is_ident("doc")),
        params.iter().map(|param| &param.name),
    );
    quote! {
        #(#docs)*
        #[allow(dead_code, unused_mut)]
        #vis #sig {
            let _ = (#(#names,)*);
            ::core::unreachable!()
        }

        unsafe impl #root::__private::kernel::Helper for #name {}

        #[doc(hidden)]
    }
}

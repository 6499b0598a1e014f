//! The methods that a helper becomes. Its callers' macros cannot see it, so rustc picks among them.
//!
//! | Method | Called by | Runs |
//! |---|---|---|
//! | `__lowered` | a group | item by item |
//! | `__strips` | a group | in strips, or else as `__lowered` |
//! | `__scalar` | an item | its code, if it has no sync |
//! | `__lanes` | a strip | as a function of lanes, or else as `__scalar` for each |

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ReturnType;

use super::items::scalar_helper_call;
use super::strips::{Forms, Frame, has_property};
use super::{allow_for_items, inline_if_optimised};
use crate::function::Function as Source;
use crate::kernel::back::rust::Printer;
use crate::kernel::entry::Kernel;
use crate::kernel::ir::{Function, Kind};

impl Kernel<'_> {
    pub(super) fn result_type(&self) -> TokenStream {
        match &self.function.sig.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) => quote!(#ty),
        }
    }

    pub(super) fn helper_methods(
        &self,
        function: &Function,
        items: &TokenStream,
        forms: &Forms,
    ) -> TokenStream {
        let (for_groups, for_strips) =
            (self.methods_for_groups(items, forms), self.methods_for_strips(function, forms));
        let (vis, runtime) = (&self.function.vis, self.options.runtime());
        let shared =
            self.params.iter().take(128).enumerate().filter(|(_, param)| param.kind != Kind::Other);
        let shared: u128 = shared.map(|(index, _)| 1 << index).sum();
        let (is_lanewise, is_vectorised, imports) =
            (forms.is_lanewise, forms.is_vectorised, &forms.imports);
        let of_helpers = has_property(&forms.helpers, &hidden!(__property), &hidden!(__depth - 1));
        hidden! {
            #for_groups
            #for_strips

            /// A bit for each parameter that all the items must share, for any strips to run.
            #[doc(hidden)]
            #[allow(dead_code)]
            #vis const __SHARED_PARAMETERS: ::core::primitive::u128 = #shared;

            /// Whether it and the helpers that it calls have the property. Recursion exhausts the depth.
            #[doc(hidden)]
            #[allow(dead_code, unused_imports, clippy::nonminimal_bool, clippy::overly_complex_bool_expr)]
            #vis const fn __has(__property: #runtime::strips::Property, __depth: ::core::primitive::u32) -> ::core::primitive::bool {
                #(#imports)*
                __depth > 0 && #runtime::strips::Property::among(__property, #is_lanewise, #is_vectorised) && #of_helpers
            }
        }
    }

    fn methods_for_groups(&self, items: &TokenStream, forms: &Forms) -> TokenStream {
        let Self { options, function: Source { vis, sig, .. }, params } = *self;
        let (root, runtime) = (&options.root, options.runtime());
        let (generics, where_clause, result) =
            (&sig.generics, &sig.generics.where_clause, self.result_type());
        let names = Vec::from_iter(params.iter().map(|param| &param.name));
        let types = params.iter().map(|param| &param.ty);
        let outcome = quote!(::core::result::Result<(), #root::kernel::LaunchError>);
        let inputs = hidden! {@Span::call_site() =>
            __group: &mut #runtime::Group<'_>,
            __base: ::core::primitive::u32,
            __result: &mut #runtime::Private<#result>,
            #(#names: #runtime::Argument<'_, #types>),*
        };
        let (attributes, allow, inline) =
            (self.attributes(), allow_for_items(), inline_if_optimised());
        let (for_strips, turbofish, is_checked) =
            (self.attributes_for_strips(), self.turbofish(), self.strips_are_checked());
        let strips = forms.code(self, Frame::Helper).into_iter();
        hidden! {@Span::call_site() =>
            #(#attributes)*
            #allow
            #[doc(hidden)]
            #[allow(dead_code)]
            #vis unsafe fn __lowered #generics (#inputs) -> #outcome #where_clause {
                let __done = #runtime::apart(#inline || -> #outcome { #items });
                #runtime::Group::resume(__group, __base);
                __done
            }

            #for_strips
            #vis unsafe fn __strips #generics (__on: impl #runtime::strips::Target, #inputs) -> #outcome #where_clause {
                let __context = (__group, __result, #(#names,)*);
                let __items = |(__group, __result, #(#names,)*)| unsafe { Self::__lowered #turbofish (__group, __base, __result, #(#names),*) };
                #(#[cfg(#is_checked)] { #strips })*
                __items(__context)
            }
        }
    }

    fn methods_for_strips(&self, function: &Function, forms: &Forms) -> TokenStream {
        let Self { options, function: Source { vis, sig, .. }, params } = *self;
        let (runtime, attributes) = (&options.runtime(), self.attributes_for_strips());
        let (generics, where_clause, result) =
            (&sig.generics, &sig.generics.where_clause, self.result_type());
        let names = Vec::from_iter(params.iter().map(|param| &param.name));
        let types = Vec::from_iter(params.iter().map(|param| &param.ty));
        let scalar = if forms.is_lanewise {
            Printer::new(runtime, &scalar_helper_call).contents(&function.body)
        } else {
            hidden!(#runtime::never())
        };
        let (turbofish, is_checked, lanes) =
            (self.turbofish(), self.strips_run(), forms.code(self, Frame::Lanes).into_iter());
        hidden! {@Span::call_site() =>
            #attributes
            #vis fn __scalar #generics (__item: #runtime::Item<'_>, #(#names: #types),*) -> #result #where_clause {
                use #runtime::in_kernels::*;
                #scalar
            }

            #attributes
            #vis unsafe fn __lanes #generics (
                __on: impl #runtime::strips::Target,
                __strip: &#runtime::strips::Strip<'_>,
                __live: #runtime::strips::Mask,
                __context: (::core::marker::PhantomData<#result>, &mut #runtime::strips::Varying<impl #runtime::strips::Class>),
                #(#names: (::core::marker::PhantomData<#types>, impl #runtime::strips::Value)),*
            ) #where_clause {
                let __context = __context.1;
                let __items = |__context| unsafe {
                    #(let #names = (#names.0, #runtime::strips::Block::of(__on, #names.1));)*
                    #runtime::strips::call_for_each_lane(__on, __strip, __live, __context, |__item, __lane| {
                        Self::__scalar #turbofish (__item, #(#runtime::strips::Block::read(&#names.1, __lane, #names.0)),*)
                    })
                };
                #(#[cfg(#is_checked)] { #lanes })*
                __items(__context)
            }
        }
    }
}

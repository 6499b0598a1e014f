//! The back ends for a CPU, and the methods that they make of a kernel or a helper.
//!
//! Every body is compiled to run item by item. An optimised build also gets it in strips, and
//! takes those if rustc finds that the types allow it.

mod group;
mod helper;
mod items;
mod strips;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Result, parse_quote};

use self::group::{group_code, slot_name};
use self::items::Items;
use self::strips::{Forms, Frame};
use crate::dispatch::dispatcher;
use crate::function::Function as Source;
use crate::kernel::analysis::effects::Helpers;
use crate::kernel::analysis::liveness::liveness;
use crate::kernel::builtins::Query;
use crate::kernel::entry::Kernel;
use crate::kernel::ir::{Expr, Function, Op};
use crate::kernel::params::{Param, Passing};
use crate::kernel::passes;

/// For a closure with several callers, whose unoptimised copies would only slow the build.
fn inline_if_optimised() -> TokenStream {
    hidden!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// The lints that see a variable anew in each region, which may leave it alone.
fn allow_for_items() -> TokenStream {
    quote!(#[allow(unused_mut, unused_assignments, unused_labels, unreachable_code, clippy::diverging_sub_expression, clippy::too_many_arguments)])
}

impl Kernel<'_> {
    /// The methods that run the body.
    pub fn on_cpu(&self, function: &Function) -> Result<TokenStream> {
        let (runtime, program) = (&self.options.runtime(), &passes::for_items(function)?);
        let mut items = Items { runtime, program, liveness: &liveness(program)? };
        let code = group_code(runtime, program, self.parameter_slots(), &mut items);
        let code = hidden!(use #runtime::in_kernels::*; #code ::core::result::Result::Ok(()));
        let forms = Forms::new(self, function)?;
        Ok(if self.options.is_helper {
            self.helper_methods(function, &code, &forms)
        } else {
            [self.fronts(), self.run(function, &code, &forms)].into_iter().collect()
        })
    }

    /// The statements that put the parameters in their slots, at the start of each group.
    fn parameter_slots(&self) -> TokenStream {
        let runtime = self.options.runtime();
        let slot = |(index, param): (usize, &Param)| {
            let (name, text, slot) = (&param.name, param.name.to_string(), slot_name(index));
            match param.passing {
                _ if self.options.is_helper || param.role().is_own() => hidden!(let #slot = #name;),
                Passing::GroupChunk(_) => {
                    hidden!(let #slot = unsafe { #runtime::Chunks::group_chunk(&#name, __group, #text) };)
                }
                Passing::Global(_) => {
                    hidden!(let #slot = #runtime::Group::global(__group, #text, #name);)
                }
                _ => hidden!(@name.span() => let #slot = #runtime::kept(#name);),
            }
        };
        self.params.iter().enumerate().map(slot).collect()
    }

    /// The arguments that pass the function's own generic parameters on.
    fn turbofish(&self) -> TokenStream {
        let names = self.generic_names();
        quote!(::<#(#names),*>)
    }

    fn generic_names(&self) -> impl Iterator<Item = &Ident> {
        self.function.sig.generics.params.iter().filter_map(|param| match param {
            GenericParam::Type(param) => Some(&param.ident),
            GenericParam::Const(param) => Some(&param.ident),
            GenericParam::Lifetime(_) => None,
        })
    }

    /// `launch` and `check`. They share one body, which is compiled for each only if that is called.
    fn fronts(&self) -> TokenStream {
        let Self { options, function: Source { vis, sig, .. }, params } = *self;
        let (root, generics, where_clause) =
            (&options.root, &sig.generics, &sig.generics.where_clause);
        let front = |name: TokenStream, is_checked: bool| {
            let attributes = self.attributes().filter_map(|attribute| match &attribute.meta {
                // The lint is expected of the body.
                syn::Meta::List(list) if list.path.is_ident("expect") => {
                    let lints = &list.tokens;
                    Some(quote!(#[allow(#lints)]))
                }
                meta => ["allow", "deprecated", "must_use", "target_feature"]
                    .iter()
                    .any(|name| meta.path().is_ident(name))
                    .then(|| attribute.to_token_stream()),
            });
            let (names, types) = (
                Vec::from_iter(params.iter().map(|param| &param.name)),
                params.iter().map(Param::launch_type),
            );
            let arguments = self.generic_names();
            hidden! {
                #(#attributes)*
                #[allow(dead_code, clippy::too_many_arguments)]
                #vis fn #name #generics (range: impl ::core::convert::Into<#root::kernel::Grid>, #(#names: #types),*)
                    -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause
                {
                    Self::__run::<#(#arguments,)* #is_checked>(::core::convert::Into::into(range), #(#names),*)
                }
            }
        };
        let (launch, check) = (front(hidden!(launch), false), front(hidden!(check), true));
        quote! {
            /// Runs the kernel for each item of the range, and returns when all have finished.
            ///
            /// # Errors
            ///
            /// If the range or a buffer is refused, or a group stops at a fault.
            #launch

            /// Runs the kernel as `launch` does, but slowly and on this thread, and looks for races.
            ///
            /// # Errors
            ///
            /// As for `launch`. Also at the first data race, at a use of memory that a copy may
            /// still be reading or writing, and at a copy that is never waited for.
            #check
        }
    }

    fn run(&self, function: &Function, items: &TokenStream, forms: &Forms) -> TokenStream {
        let Self { options, function: Source { sig, .. }, params } = *self;
        let (root, runtime) = (&options.root, options.runtime());
        let (generics, where_clause, kernel) =
            (&sig.generics, &sig.generics.where_clause, sig.ident.to_string());
        let required = self.required_size();
        let sees_groups = Helpers::AsSyncs.has_sync(&function.body)
            || params.iter().any(|param| matches!(param.passing, Passing::GroupChunk(_)))
            || function
                .body
                .contains(|part| Query::asked_by(part).is_some_and(|query| query.is_about_groups));
        let (usual, launch) = if sees_groups {
            (required.clone(), hidden!(__launch))
        } else {
            let loops = function
                .body
                .contains(|part| matches!(part.op, Op::Loop(_) | Op::While(_) | Op::For(..)));
            let shape = if !forms.is_vectorised {
                quote!(InOrder)
            } else if loops {
                quote!(Tiles)
            } else {
                quote!(Rows)
            };
            (
                quote!(::core::option::Option::None),
                hidden!(#runtime::Launch::regrouped(__launch, #runtime::Regrouping::#shape)),
            )
        };
        let (names, types) = (
            Vec::from_iter(params.iter().map(|param| &param.name)),
            params.iter().map(Param::launch_type),
        );
        let (checks, inline) =
            (params.iter().map(|param| param.check(&runtime)), inline_if_optimised());
        // As arguments, LLVM can tell them from local memory, and knows that no store changes a slice.
        let buffers = Vec::from_iter(
            params
                .iter()
                .filter(|param| param.is_buffer())
                .map(|param| param.name.to_token_stream()),
        );
        let dispatcher = dispatcher(root, 1 + buffers.len());
        let (turbofish, may_be_narrow) =
            (self.turbofish(), sees_groups && function.body.contains(asks_about_rows));
        let (strips, is_used, is_checked) = (
            forms.code(self, Frame::Kernel { usual: &usual }),
            self.strips_run(),
            self.strips_are_checked(),
        );
        let in_strips = strips.is_some().then(|| hidden! {
            #[cfg(#is_used)]
            return #runtime::strips::with_target!(__batch, #usual, #may_be_narrow, |__on| unsafe {
                Self::__strips #turbofish (__on, __batch, &__items, #(#names),*)
            });
        });
        let strips = strips.map(|code| {
            let (checked, attributes) = (params.iter().map(|param| param.checked_type(&runtime)), self.attributes_for_strips());
            hidden! {
                #attributes
                #[cfg(#is_checked)]
                unsafe fn __strips #generics (
                    __on: impl #runtime::strips::Target,
                    __context: #runtime::Batch<'_>,
                    __items: impl ::core::ops::FnOnce(#runtime::Batch<'_>) -> ::core::result::Result<(), #root::kernel::LaunchError>,
                    #(#names: #checked),*
                ) -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause {
                    #code
                    __items(__context)
                }
            }
        });
        let attributes =
            self.attributes().filter(|attribute| !attribute.path().is_ident("deprecated"));
        let (allow, mut with_mode) = (allow_for_items(), generics.clone());
        with_mode.params.push(parse_quote!(const __IS_CHECKED: ::core::primitive::bool));
        hidden! {
            #(#attributes)*
            #allow
            fn __run #with_mode (__grid: #root::kernel::Grid, #(#names: #types),*)
                -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause
            {
                let __launch = #runtime::Launch::new(#kernel, __grid, #required)?;
                #(#checks)*
                #dispatcher
                let __items = |__batch: #runtime::Batch<'_>| __dispatch(
                    __batch,
                    #(#buffers,)*
                    #[inline(always)]
                    |__batch, #(#buffers),*| #runtime::Batch::each_group(__batch, #usual, __IS_CHECKED, #inline |__group| { let __base = 1u32; #items }),
                );
                if __IS_CHECKED {
                    #runtime::Launch::check(__launch, &__items)
                } else {
                    #runtime::Launch::run(#launch, &|__batch| { #in_strips __items(__batch) })
                }
            }

            #strips
        }
    }

    /// The `cfg` predicate for running strips. Unoptimised, they would be slower than items.
    fn strips_run(&self) -> TokenStream {
        match self.options.forces_strips {
            Some(true) => quote!(all()),
            Some(false) => quote!(any()),
            None => quote!(not(debug_assertions)),
        }
    }

    /// The one for compiling them, which is how `vectorised` is checked.
    fn strips_are_checked(&self) -> TokenStream {
        if self.options.is_vectorised { quote!(all()) } else { self.strips_run() }
    }

    /// The code for strips repeats the user's, on which every lint has had its say.
    fn attributes_for_strips(&self) -> TokenStream {
        let own = self.attributes().filter(|attribute| attribute.path().is_ident("allow"));
        let inline = inline_if_optimised();
        quote! {
            #(#own)*
            #[doc(hidden)]
            #inline
            #[allow(
                dead_code, overflowing_literals, unreachable_code, unreachable_patterns, unused_assignments, unused_braces,
                unused_imports, unused_labels, unused_mut, unused_parens, unused_unsafe, unused_variables,
                clippy::all, clippy::nursery, clippy::pedantic
            )]
        }
    }
}

/// Whether the operation suggests a group of more than one row.
fn asks_about_rows(expr: &Expr) -> bool {
    let is_first =
        |axis: &Expr| matches!(&axis.op, Op::Constant(tokens) if tokens.to_string() == "0");
    matches!(&expr.op, Op::Query(name) if name.to_string().ends_with("linear_id") || !expr.operands.iter().all(is_first))
}

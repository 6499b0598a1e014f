//! What a kernel or a helper becomes for a CPU.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprBlock, Result, ReturnType};

use super::builtins::asks_about_groups;
use super::entry::Kernel;
use super::facts::Facts;
use super::lowering::Lowering;
use super::params::{Param, Passing};
use super::passes::{lower, lower_with_angles};
use super::region::inline_if_optimised;
use crate::dispatch::dispatcher;
use crate::function::Function;

impl Kernel<'_> {
    /// The method that runs the body.
    pub fn on_cpu(&self, mut body: Block) -> Result<TokenStream> {
        let (params, mut context) = (self.params, self.context());
        context.constants_are_stable = !has_nested_items(&mut body);
        let mut whole =
            Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block: body.clone() });
        context.has_cuts = Lowering::new(&context, &Facts::default()).has_cut(&mut whole);
        let with_angles = lower_with_angles(&context, params, &mut body);
        let keeps_groups = context.has_cuts
            || with_angles.is_some()
            || params.iter().any(|param| matches!(param.passing, Passing::GroupChunk(_)))
            || asks_about_groups(quote!(#body));
        let lowered = match with_angles {
            Some(lowered) => lowered,
            None => lower(&context, params, &body)?.1,
        };

        let runtime = &context.runtime;
        let lowered = hidden!(use #runtime::in_kernels::*; #lowered ::core::result::Result::Ok(()));
        Ok(if self.options.is_helper {
            self.helper_method(&lowered)
        } else {
            self.launch(&lowered, keeps_groups)
        })
    }

    fn launch(&self, lowered: &TokenStream, keeps_groups: bool) -> TokenStream {
        let Self { options, function: Function { vis, sig, .. }, params } = *self;
        let (root, runtime) = (&options.root, options.runtime());
        let (generics, where_clause, kernel) =
            (&sig.generics, &sig.generics.where_clause, sig.ident.to_string());
        let required = self.required_size();
        let (usual, launch) = if keeps_groups {
            (required.clone(), hidden!(__launch))
        } else {
            (quote!(::core::option::Option::None), hidden!(#runtime::Launch::regrouped(__launch)))
        };
        let (names, types) =
            (params.iter().map(|param| &param.name), params.iter().map(Param::launch_type));
        let (checks, inline) =
            (params.iter().map(|param| param.check(&runtime)), inline_if_optimised());
        // As arguments, LLVM can tell them from local memory, and knows that no store changes a slice.
        let buffers = params.iter().filter(|param| param.is_buffer());
        let buffers: Vec<_> = buffers.map(|param| param.name.to_token_stream()).collect();
        let dispatcher = dispatcher(root, 1 + buffers.len());
        hidden! {
            /// Runs the kernel for each item of the range, and returns when all have finished.
            ///
            /// # Errors
            ///
            /// If the range or a buffer is refused, or a group stops at a fault.
            #vis fn launch #generics (range: impl ::core::convert::Into<#root::kernel::Grid>, #(#names: #types),*)
                -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause
            {
                let __launch = #runtime::Launch::new(#kernel, ::core::convert::Into::into(range), #required)?;
                #(#checks)*
                let __usual = || #usual;
                #dispatcher
                #runtime::Launch::run(#launch, &|__batch| __dispatch(
                    __batch,
                    #(#buffers,)*
                    #[inline(always)]
                    |__batch, #(#buffers),*| #runtime::Batch::each_group(__batch, __usual(), #inline |__group| { let __base = 1u32; #lowered }),
                ))
            }
        }
    }

    fn helper_method(&self, lowered: &TokenStream) -> TokenStream {
        let Self { options, function: Function { vis, sig, .. }, params } = *self;
        let (root, runtime) = (&options.root, options.runtime());
        let (generics, where_clause) = (&sig.generics, &sig.generics.where_clause);
        let result = match &sig.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) => quote!(#ty),
        };
        let (names, types) =
            (params.iter().map(|param| &param.name), params.iter().map(|param| &param.ty));
        let inline = inline_if_optimised();
        hidden! {@Span::call_site() =>
            #[doc(hidden)]
            #vis unsafe fn __lowered #generics (
                __group: &mut #runtime::Group<'_>,
                __base: ::core::primitive::u32,
                __result: &mut #runtime::Private<#result>,
                #(#names: #runtime::Argument<'_, #types>),*
            ) -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause {
                let __usual = || ::core::option::Option::None;
                let __done = #runtime::apart(#inline || -> ::core::result::Result<(), #root::kernel::LaunchError> { #lowered });
                #runtime::Group::resume(__group, __base);
                __done
            }
        }
    }
}

/// Whether an inner block declares an item, which could give a constant's name another meaning.
fn has_nested_items(body: &mut Block) -> bool {
    struct Search(bool);
    impl VisitMut for Search {
        fn visit_block_mut(&mut self, block: &mut Block) {
            self.0 |= block.stmts.iter().any(|statement| matches!(statement, syn::Stmt::Item(_)));
            visit_mut::visit_block_mut(self, block);
        }
    }
    let mut search = Search(false);
    visit_mut::visit_block_mut(&mut search, body);
    search.0
}

//! The items that a kernel or a helper becomes.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, ExprBlock, Path, Result, ReturnType, parse_quote};

use super::builtins::asks_about_groups;
use super::facts::Facts;
use super::lowering::{Context, Lowering};
use super::params::{Param, Passing};
use super::passes::{lower, lower_with_angles};
use super::region::inline_if_optimised;
use crate::dispatch::PASSED_ARGUMENTS;
use crate::family::Function;
use crate::options::{self, Root};

#[derive(Default)]
struct Options {
    root: Root,
    local_size: Option<Vec<Expr>>,
    is_helper: bool,
    helpers: Vec<Path>,
}

impl Options {
    fn parse(&mut self, tokens: TokenStream) -> Result<()> {
        options::parse(tokens, |entry| {
            match entry.name.to_string().as_str() {
                "crate" => self.root = entry.root()?,
                "helper" => self.is_helper = true,
                "uses" => self.helpers = entry.list("my_helper")?,
                "local_size" => self.local_size = Some(entry.list("16, 16")?),
                _ => return Err(entry.unknown("`local_size`, `uses`, `helper` or `crate`")),
            }
            match &self.local_size {
                Some(sizes) if sizes.len() > 3 => {
                    Err(entry.error("a group has at most three dimensions".to_owned()))
                }
                Some(_) if self.is_helper => Err(entry
                    .error("a helper runs in its caller's group; remove `local_size`".to_owned())),
                _ => Ok(()),
            }
        })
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
        let (Function { vis, sig, .. }, error) = (&function, error.into_compile_error());
        let (name, anything) = (&sig.ident, quote!(_: impl ::core::marker::Sized));
        let inputs = sig.inputs.iter().map(|_| &anything);
        let (method, first) = if parsed.is_helper {
            (quote!(__lowered), quote!(#anything, #anything, #anything))
        } else {
            (quote!(launch), anything.clone())
        };
        let cpu = Context::cpu_path(&parsed.root);
        quote! {
            #[allow(non_camel_case_types)]
            #vis enum #name {}
            unsafe impl #cpu::Helper for #name {}
            impl #name {
                #vis fn #method(#first, #(#inputs),*) -> #error { loop {} }
            }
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
    let mut context = Context {
        cpu: Context::cpu_path(&options.root),
        helpers: &options.helpers,
        is_helper: options.is_helper,
        has_cuts: true,
        constants_are_stable: !has_nested_items(&mut body),
    };
    let mut whole = Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block: body.clone() });
    context.has_cuts = Lowering::new(&context, &Facts::default()).has_cut(&mut whole);
    let with_angles = lower_with_angles(&context, &params, &mut body);
    let keeps_groups = context.has_cuts
        || with_angles.is_some()
        || params.iter().any(|param| matches!(param.passing, Passing::GroupChunk(_)))
        || asks_about_groups(quote!(#body));
    let lowered = match with_angles {
        Some(lowered) => lowered,
        None => lower(&context, &params, &body)?.1,
    };

    let (name, cpu) = (&sig.ident, &context.cpu);
    let lowered = hidden!(use #cpu::in_kernels::*; #lowered ::core::result::Result::Ok(()));
    let (docs, others): (Vec<_>, Vec<_>) =
        attrs.iter().partition(|attribute| attribute.path().is_ident("doc"));
    let (beside, method) = if options.is_helper {
        (
            helper_front(options, function, &params),
            helper_method(options, function, &params, &lowered),
        )
    } else {
        (quote!(#(#docs)*), launch_method(options, function, &params, &lowered, keeps_groups))
    };
    Ok(quote! {
        #beside
        #[allow(non_camel_case_types, dead_code, clippy::empty_enums)]
        #vis enum #name {}

        impl #name {
            #(#others)*
            // A variable is a new one in each region, which may leave it alone.
            #[allow(unused_mut, unused_assignments, unused_labels, unreachable_code, clippy::too_many_arguments)]
            #method
        }
    })
}

fn launch_method(
    options: &Options,
    function: &Function,
    params: &[Param],
    lowered: &TokenStream,
    keeps_groups: bool,
) -> TokenStream {
    let (Function { vis, sig, .. }, root) = (function, &options.root);
    let (generics, where_clause, kernel) =
        (&sig.generics, &sig.generics.where_clause, sig.ident.to_string());
    let required = match &options.local_size {
        Some(sizes) => {
            let padding = (sizes.len()..3).map(|_| quote!(1));
            quote!(::core::option::Option::Some(const { [#(#sizes,)* #(#padding),*] }))
        }
        None => quote!(::core::option::Option::None),
    };
    let (usual, regroup) = if keeps_groups {
        (required.clone(), quote!())
    } else {
        (quote!(::core::option::Option::None), quote!(.regrouped()))
    };
    let (names, types) =
        (params.iter().map(|param| &param.name), params.iter().map(Param::launch_type));
    let (checks, inline) = (params.iter().map(Param::check), inline_if_optimised());
    // As arguments, LLVM can tell them from local memory, and knows that no store changes a slice.
    let buffers = params.iter().filter(|param| param.is_buffer());
    let mut buffers: Vec<_> = buffers.map(|param| param.name.to_token_stream()).collect();
    buffers.resize(PASSED_ARGUMENTS - 1, quote!(()));
    hidden! {
        /// Runs the kernel for each item of the range, and returns when all have finished.
        ///
        /// # Errors
        ///
        /// If the range or a buffer is refused, or a group stops at a fault.
        #vis fn launch #generics (range: impl ::core::convert::Into<#root::kernel::Grid>, #(#names: #types),*)
            -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause
        {
            let __launch = #root::kernel::cpu::Launch::new(#kernel, range.into(), #required)?;
            #(#checks)*
            let __usual = || #usual;
            __launch #regroup.run(&|__batch| #root::__private::dispatch(
                __batch,
                #(#buffers,)*
                #[inline(always)]
                |__batch, #(#buffers),*| __batch.each_group(__usual(), #inline |__group| { let __base = 1u32; #lowered }),
            ))
        }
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
        .push(parse_quote!(for<'__any> &'__any (): #root::kernel::builtins::InKernel));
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

        unsafe impl #root::kernel::cpu::Helper for #name {}

        #[doc(hidden)]
    }
}

fn helper_method(
    options: &Options,
    function: &Function,
    params: &[Param],
    lowered: &TokenStream,
) -> TokenStream {
    let (Function { vis, sig, .. }, root, cpu) =
        (function, &options.root, Context::cpu_path(&options.root));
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
            __group: &mut #cpu::Group<'_>,
            __base: ::core::primitive::u32,
            __result: &mut #cpu::Private<#result>,
            #(#names: #cpu::Argument<'_, #types>),*
        ) -> ::core::result::Result<(), #root::kernel::LaunchError> #where_clause {
            let __usual = || ::core::option::Option::None;
            let __done = #cpu::apart(#inline || -> ::core::result::Result<(), #root::kernel::LaunchError> { #lowered });
            __group.resume(__base);
            __done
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

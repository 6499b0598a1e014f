//! `#[overload]` on an `impl` block, which is repeated for each type.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{
    Block, Error, Expr, FnArg, ImplItem, ImplItemFn, ItemImpl, Pat, Result, ReturnType, Stmt, Type,
    parse_quote,
};

use super::forward::{self, Crossing};
use super::{Options, allow_for_arms, block_gate};
use crate::body::Rewriter;
use crate::body::literals::may_be_half;
use crate::family::attributes::{allow_for_some_types, inline_unless_decided};
use crate::family::reserved;
use crate::instance::{Choice, Instance, one_of, take_choices};
use crate::options::Root;
use crate::related::GEN;
use crate::table::{Elem, Ty};
use crate::tokens::{after_colons, locate, mentions, replace_name};

/// The block for one overload. It still mentions `Gen`.
pub struct Copy {
    pub instance: Instance,
    pub block: ItemImpl,
    /// Which arms of its `match Gen` expressions were kept.
    pub arms: Vec<usize>,
}

/// `None` if the item is something else.
pub fn parse(item: TokenStream) -> Option<Result<ItemImpl>> {
    let keyword = item
        .clone()
        .into_iter()
        .find(|token| matches!(token, TokenTree::Ident(word) if word != "unsafe"))?;
    (keyword.to_string() == "impl").then(|| syn::parse2(item))
}

pub fn expand_or_stub(options: TokenStream, block: &ItemImpl) -> TokenStream {
    expand(options.clone(), block).unwrap_or_else(|error| {
        let stub = stub(options, block).unwrap_or_default();
        [error.into_compile_error(), stub].into_iter().collect()
    })
}

fn expand(options: TokenStream, written: &ItemImpl) -> Result<TokenStream> {
    refuse_options_of_functions(options.clone())?;
    let options = Options::parse(options)?;
    let (root, (listed, _), mut block) =
        (&options.family.root, options.matrices()?, written.clone());
    check(&block)?;
    let choices = take_choices(&mut block.generics)?;
    let instances =
        listed.types(options.any_width).into_iter().flat_map(|ty| Instance::all(ty, &choices));
    let copies = instances.map(|instance| Copy::new(&block, instance, &choices, root));
    let mut copies = copies.collect::<Result<Vec<_>>>()?;
    let gate = if options.any_width {
        Default::default()
    } else {
        block_gate::close_over(&mut copies, root)?
    };

    let mut impls = TokenStream::new();
    for Copy { instance, block: own, arms } in copies {
        impls.extend((!arms.is_empty()).then(allow_for_arms));
        impls.extend(finish(own, &instance, root)?);
        for (ty, conversion) in options.served_by(instance.ty) {
            for caller in forward::callers(ty, &instance, &choices) {
                let crossing = Crossing { root, conversion, caller: &caller, callee: &instance };
                impls.extend(finish(forwarding(&block, &choices, &crossing)?, &caller, root)?);
            }
        }
    }
    let (cfgs, allow, checks) = (
        block.attrs.iter().filter(|it| it.path().is_ident("cfg")),
        allow_for_some_types(),
        gate.items,
    );
    Ok(quote! {
        #(#cfgs)*
        #allow
        const _: () = {
            use #root::__private::in_bodies::*;
            #checks
            #impls
        };
    })
}

fn refuse_options_of_functions(options: TokenStream) -> Result<()> {
    let is_one =
        |token: &TokenTree| matches!(&*token.to_string(), "slices" | "lead" | "trait" | "note");
    options.into_iter().find(is_one).map_or(Ok(()), |option| {
        Err(Error::new(
            option.span(),
            format!("`{option}` is an option for a function; remove it from this `impl`"),
        ))
    })
}

fn check(block: &ItemImpl) -> Result<()> {
    reserved::check_block(block)?;
    let implemented = block.trait_.as_ref().map(|(_, path, _)| path);
    if !mentions(&block.self_ty, GEN) && !mentions(&implemented, GEN) {
        let message =
            "each copy of this block would be the same `impl`; put `Gen` in its type or its trait";
        return Err(Error::new_spanned(&block.self_ty, message));
    }
    for method in methods(block) {
        let anonymous = params(method).into_iter().filter_map(|(_, ty)| match ty {
            Type::ImplTrait(bounds) => Some(&bounds.bounds),
            _ => None,
        });
        for bounds in method.sig.generics.type_params().map(|param| &param.bounds).chain(anonymous)
        {
            if one_of(bounds.iter())?.is_some() {
                let message = "a method has one signature; put `OneOf` on a parameter of the `impl`, and use that in its trait";
                return Err(Error::new_spanned(bounds, message));
            }
        }
    }
    Ok(())
}

pub fn methods(block: &ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block
        .items
        .iter()
        .filter_map(|item| if let ImplItem::Fn(method) = item { Some(method) } else { None })
}

/// Those after any `self`.
pub fn params(method: &ImplItemFn) -> Vec<(&Pat, &Type)> {
    let typed = method
        .sig
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(it) = input { Some(it) } else { None });
    typed.map(|typed| (&*typed.pat, &*typed.ty)).collect()
}

pub fn output_type(method: &ImplItemFn) -> Type {
    match &method.sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, ty) => (**ty).clone(),
    }
}

/// Gives each parameter after `self` a plain name, and returns those with the user's patterns.
pub fn name_params(method: &mut ImplItemFn) -> Vec<(Ident, Pat)> {
    let typed = method
        .sig
        .inputs
        .iter_mut()
        .filter_map(|input| if let FnArg::Typed(it) = input { Some(it) } else { None });
    let rename = |(index, typed): (usize, &mut syn::PatType)| {
        let mut name = match &*typed.pat {
            Pat::Ident(binding) if !binding.ident.to_string().starts_with('_') => {
                binding.ident.clone()
            }
            _ => format_ident!("__argument{index}"),
        };
        name.set_span(Span::mixed_site().located_at(name.span()));
        (name.clone(), std::mem::replace(&mut *typed.pat, parse_quote!(#name)))
    };
    typed.enumerate().map(rename).collect()
}

/// Puts the definition of each of the block's own associated types in place of `Self::Name`.
pub fn with_own_types(tokens: TokenStream, block: &ItemImpl) -> Result<TokenStream> {
    replace_name(tokens, "Self", &mut |rest| {
        let name = after_colons(&rest[1..]).first().map(ToString::to_string);
        let own = block.items.iter().find_map(|item| match item {
            ImplItem::Type(it)
                if name.as_ref().is_some_and(|name| it.ident == name)
                    && it.generics.params.is_empty() =>
            {
                Some(&it.ty)
            }
            _ => None,
        });
        Ok(match own {
            Some(ty) if after_colons(&rest[4..]).is_empty() => (ty.to_token_stream(), 4),
            Some(ty) => (quote!(<#ty>), 4),
            None => (rest[0].to_token_stream(), 1),
        })
    })
}

impl Copy {
    fn new(
        written: &ItemImpl,
        instance: Instance,
        choices: &[Choice],
        root: &Root,
    ) -> Result<Self> {
        let (mut block, mut arms) = (written.clone(), Vec::new());
        let rewriter = Rewriter { root, instance: &instance, choices };
        for item in &mut block.items {
            match item {
                ImplItem::Fn(method) => {
                    let (mut body, params) = (method.block.clone(), params(method));
                    arms.extend(match method.sig.constness {
                        Some(_) => rewriter.constant(&mut body, Some(&params))?,
                        None => rewriter.body(&mut body, &params)?,
                    });
                    method.block = body;
                }
                ImplItem::Const(constant) => {
                    let mut body = Block {
                        brace_token: Default::default(),
                        stmts: vec![Stmt::Expr(constant.expr.clone(), None)],
                    };
                    arms.extend(
                        rewriter.constant(&mut body, may_be_half(&constant.ty).then_some(&[]))?,
                    );
                    constant.expr = Expr::Verbatim(body.to_token_stream());
                }
                _ => {}
            }
        }
        Ok(Self { instance, block, arms })
    }
}

/// The block for a type that `alias` or `widen` has added. Each method calls that of the other type.
fn forwarding(written: &ItemImpl, choices: &[Choice], crossing: &Crossing<'_>) -> Result<ItemImpl> {
    let Crossing { root, caller, callee, .. } = *crossing;
    let (is_alias, mut emptied) = (caller.ty.elem.bytes == callee.ty.elem.bytes, written.clone());
    for item in &mut emptied.items {
        match item {
            ImplItem::Fn(method) => method.block.stmts.clear(),
            ImplItem::Const(constant) if is_alias => constant.expr = parse_quote!(()),
            _ => {}
        }
    }
    let (mut block, own) =
        (Copy::new(&emptied, caller.clone(), choices, root)?.block, &written.self_ty);
    let spelled_out = |ty: &Type| -> Result<Type> {
        let tokens = with_own_types(ty.to_token_stream(), written)?;
        syn::parse2(replace_name(tokens, "Self", &mut |rest| {
            Ok((locate(own.to_token_stream(), rest[0].span()), 1))
        })?)
    };
    let implemented = written.trait_.iter().map(|(_, path, _)| spelled_out(&parse_quote!(#path)));
    let implemented = implemented.collect::<Result<Vec<_>>>()?;
    let owner = callee.specialize(&quote!(<#own #(as #implemented)*>), root, None)?;
    for item in &mut block.items {
        match item {
            ImplItem::Fn(method) => {
                let (names, mut arguments) = (name_params(method), Vec::new());
                if let Some(FnArg::Receiver(receiver)) = method.sig.inputs.first_mut() {
                    receiver.mutability =
                        receiver.mutability.filter(|_| receiver.reference.is_some());
                    arguments.push(crossing.argument(
                        &spelled_out(&receiver.ty)?,
                        receiver.self_token.to_token_stream(),
                    )?);
                }
                for ((name, _), (_, ty)) in names.iter().zip(params(method)) {
                    arguments.push(crossing.argument(&spelled_out(ty)?, name.to_token_stream())?);
                }
                let sig = &method.sig;
                let generics = sig.generics.params.iter().filter_map(|param| match param {
                    syn::GenericParam::Type(param) => Some(&param.ident),
                    syn::GenericParam::Const(param) => Some(&param.ident),
                    syn::GenericParam::Lifetime(_) => None,
                });
                let (name, unsafety, wait) =
                    (&sig.ident, sig.unsafety, sig.asyncness.map(|_| quote!(.await)));
                let call =
                    quote!(#unsafety { #owner::#name::<#(#generics),*>(#(#arguments),*) #wait });
                let result = crossing.result(&spelled_out(&output_type(method))?, call)?;
                method.block = parse_quote!({ #result });
                method.attrs.push(parse_quote!(#[allow(unused_braces)]));
            }
            // A constant of an alias has the same bits. A narrower float's is written out for it.
            ImplItem::Const(constant) if is_alias => {
                let name = &constant.ident;
                constant.expr = Expr::Verbatim(
                    crossing.result(&spelled_out(&constant.ty)?, quote!(#owner::#name))?,
                );
            }
            _ => {}
        }
    }
    Ok(block)
}

/// Spells out the types.
fn finish(mut block: ItemImpl, instance: &Instance, root: &Root) -> Result<TokenStream> {
    if let Some((lanes, bound)) = instance.any_width(root) {
        block.generics.params.push(parse_quote!(#lanes));
        block.generics.make_where_clause().predicates.push(parse_quote!(#bound));
    }
    for item in &mut block.items {
        if let ImplItem::Fn(method) = item {
            method.attrs.extend(inline_unless_decided(method.attrs.iter().chain(&block.attrs)));
        }
    }
    // Few programs use a method for every type.
    instance.specialize(&quote!(#[allow(dead_code)] #block), root, None)
}

/// Keeps one mistake to one error: the items of a refused block still exist for their users.
fn stub(options: TokenStream, written: &ItemImpl) -> Result<TokenStream> {
    let mut parsed = Options::default();
    let _ = parsed.read(options);
    let every_type = || {
        Elem::set("all")
            .into_iter()
            .flatten()
            .flat_map(|elem| {
                [1, 2, 3, 4, 8, 16]
                    .map(|lanes| Ty { elem, width: crate::table::Width::Fixed(lanes) })
            })
            .collect()
    };
    let types =
        parsed.matrices().map_or_else(|_| every_type(), |(_, covered)| covered.types(false));
    let mut block = written.clone();
    let choices = take_choices(&mut block.generics)?;
    check(&block)?;
    block.attrs = vec![parse_quote!(#[allow(warnings, clippy::all)])];
    for item in &mut block.items {
        match item {
            ImplItem::Fn(method) => method.block = parse_quote!({ loop {} }),
            ImplItem::Const(constant) => constant.expr = parse_quote!(::core::unreachable!()),
            _ => {}
        }
    }
    let instances = types.into_iter().flat_map(|ty| Instance::all(ty, &choices));
    instances.map(|instance| instance.specialize(&block, &parsed.family.root, None)).collect()
}

//! The [gate](super::gate) of an `impl` block.
//!
//! A body that names `self` cannot be checked inside a constant. So its copy is a method of a hidden
//! trait, whose result has an opaque type, and the constant asks for the size of that. The real
//! signatures stay as they were written, and the real bodies pass their parameters through the gate.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{FnArg, GenericParam, ImplItem, ImplItemFn, ItemImpl, Result, parse_quote};

use super::block::{Copy, methods, name_params, output_type, params, with_own_types};
use super::gate::{Gate, representatives};
use crate::options::Root;
use crate::related::Concrete;
use crate::tokens::{after_colons, locate, mentions, replace_name};

/// Checks some of the copies, and makes the methods of all depend on that.
pub fn close_over(copies: &mut [Copy], root: &Root) -> Result<Gate> {
    let mut gate = Gate::default();
    let Some(Copy { block, .. }) = copies.first() else { return Ok(gate) };
    let checked = Vec::from_iter(methods(block).map(|method| can_check(method, block)));
    if copies.len() == 1 || !checked.contains(&true) || has_own_types(&block.generics) {
        return Ok(gate);
    }
    if let Some((_, path, _)) = &block.trait_ {
        // Its methods are in scope in its own impls, and so must be in the checks.
        let (colons, names) =
            (path.leading_colon, path.segments.iter().map(|segment| &segment.ident));
        gate.items.extend(quote!(#[allow(warnings)] use #colons #(#names)::* as _;));
    }
    let chosen = representatives(copies.iter().map(|copy| (copy.instance.ty, &copy.arms[..])));
    for (index, chosen) in chosen.into_iter().enumerate() {
        let Copy { instance, block, .. } = &copies[chosen];
        let (name, own, generics) =
            (format_ident!("__Check{index}"), &block.self_ty, &block.generics);
        let (_, lifetime_names, bounds) = generics.split_for_impl();
        let (mut declared, mut defined, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        for (method, _) in methods(block).zip(&checked).filter(|(_, is_checked)| **is_checked) {
            let mut method = method.clone();
            gate.alias
                .iter()
                .try_for_each(|alias| pass_through(&mut method, alias, instance, root))?;
            let (function, lifetimes) =
                (format_ident!("__check{index}_{}", sizes.len()), &method.sig.generics);
            let receiver = method.sig.receiver().map_or(quote!(_: ()), ToTokens::to_token_stream);
            let plain = method.sig.receiver().map_or(quote!(_: ()), |it| {
                let ty = &it.ty;
                quote!(self: #ty)
            });
            let (patterns, types): (Vec<_>, Vec<_>) = params(&method).into_iter().unzip();
            let (output, unsafety, body) =
                (output_type(&method), method.sig.unsafety, &method.block);
            let allowed = block.attrs.iter().chain(&method.attrs).filter_map(as_allowance);
            declared.push(quote!(fn #function #lifetimes(#plain) -> impl ::core::marker::Sized;));
            defined.push(with_own_types(
                quote!(#(#allowed)* fn #function #lifetimes(#receiver) -> impl ::core::marker::Sized {
                    #root::__private::once(|| -> #output {
                        #(let #patterns: #types = #root::__private::placeholder();)*
                        return #unsafety #body;
                    })
                }),
                block,
            )?);
            sizes.push(
                quote!(#root::__private::result_exists(<#own as #name #lifetime_names>::#function)),
            );
        }
        let items = quote! {
            #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
            trait #name #generics { #(#declared)* }
            #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
            impl #generics #name #lifetime_names for #own #bounds { #(#defined)* }
        };
        gate.items.extend(instance.specialize(&items, root, None)?);
        gate.close(index, root, generics, &instance.specialize(&quote!(#(#sizes)+*), root, None)?);
    }
    for Copy { instance, block, .. } in copies {
        let methods = block
            .items
            .iter_mut()
            .filter_map(|item| if let ImplItem::Fn(it) = item { Some(it) } else { None });
        for (method, _) in methods.zip(&checked).filter(|(_, is_checked)| **is_checked) {
            gate.alias.iter().try_for_each(|alias| pass_through(method, alias, instance, root))?;
        }
    }
    Ok(gate)
}

/// `allow` as it is, and `expect` as `allow`, since a copy may not meet the expectation.
fn as_allowance(attribute: &syn::Attribute) -> Option<TokenStream> {
    let syn::Meta::List(syn::MetaList { path, tokens, .. }) = &attribute.meta else { return None };
    (path.is_ident("allow") || path.is_ident("expect")).then(|| quote!(#[allow(#tokens)]))
}

/// A constant would need types for such parameters.
fn has_own_types(generics: &syn::Generics) -> bool {
    generics.params.iter().any(|param| !matches!(param, GenericParam::Lifetime(_)))
}

/// Whether a copy of the method means the same in another impl, and its `self` can take another name.
fn can_check(method: &ImplItemFn, block: &ItemImpl) -> bool {
    let (sig, body) = (&method.sig, &method.block);
    // Another impl would find neither a supertrait's type, nor a constructor through the block's own.
    let is_out_of_reach = |tokens: TokenStream, test: &dyn Fn(&[TokenTree]) -> bool| {
        let mut found = false;
        let _ = replace_name(tokens, "Self", &mut |rest| {
            found |= matches!(after_colons(&rest[1..]), [name, after @ ..] if is_type_name(&name.to_string()) && test(after));
            Ok((TokenStream::new(), 1))
        });
        found && block.trait_.is_some()
    };
    let names_other_type = is_out_of_reach(
        with_own_types(method.to_token_stream(), block).unwrap_or_default(),
        &|_| true,
    ) || is_out_of_reach(body.to_token_stream(), &|after| {
        matches!(after, [TokenTree::Group(_), ..])
    });
    let has_attributes =
        |input: &FnArg| matches!(input, FnArg::Typed(typed) if !typed.attrs.is_empty());
    let is_plain = |attribute: &syn::Attribute| {
        matches!(
            &*crate::function::name_of(attribute),
            "doc"
                | "allow"
                | "expect"
                | "inline"
                | "cold"
                | "must_use"
                | "deprecated"
                | "track_caller"
                | "dispatch"
        ) && matches!(attribute.style, syn::AttrStyle::Outer)
    };
    !(names_other_type
        || has_own_types(&sig.generics)
        || sig.generics.where_clause.is_some()
        || sig.constness.is_some()
        || sig.asyncness.is_some()
        || sig.inputs.iter().any(has_attributes)
        || !method.attrs.iter().all(is_plain)
        || matches!(output_type(method), syn::Type::Never(_))
        || mentions(sig, "impl")
        || ["impl", "fn", "use", "struct", "enum", "static", "stringify", "dbg"]
            .iter()
            .any(|item| mentions(body, item))
        || body.to_token_stream().to_string().contains("{self"))
}

fn is_type_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// Gives an error for a type to the parameters, to the result, and to `Gen` and `Self` in the body.
fn pass_through(
    method: &mut ImplItemFn,
    alias: &Ident,
    instance: &crate::instance::Instance,
    root: &Root,
) -> Result<()> {
    let (pass, this) =
        (quote!(<#alias<#root::__private::Gated>>::pass), Ident::new("this", Span::mixed_site()));
    let mut bindings = Vec::from_iter(
        // The pattern may leave parts of the value, which must live as long as a parameter does.
        name_params(method).into_iter().map(|(name, pattern)| {
            quote!(#[allow(unused_mut)] let mut #name = #pass(#name); let #pattern = #name;)
        }),
    );
    if let Some(FnArg::Receiver(receiver)) = method.sig.inputs.first_mut() {
        let (mutability, value) =
            (receiver.mutability.take_if(|_| receiver.reference.is_none()), receiver.self_token);
        bindings
            .insert(0, quote!(#[allow(unused_variables)] let #mutability #this = #pass(#value);));
    }
    let body = replace_name(instance.apply_choices(&method.block)?, "self", &mut |rest| {
        let is_module = !after_colons(&rest[1..]).is_empty();
        Ok((
            if is_module {
                rest[0].to_token_stream()
            } else {
                locate(this.to_token_stream(), rest[0].span())
            },
            1,
        ))
    })?;
    let body = replace_name(body, "Self", &mut |rest| {
        let own = &rest[0];
        let gated = locate(quote!(#alias::<#own>), own.span());
        Ok(match (&rest[1..], after_colons(&rest[1..])) {
            ([TokenTree::Group(fields), ..], _) if fields.delimiter() == Delimiter::Brace => {
                (gated, 1)
            }
            // A variant's pattern cannot start with `<`.
            (_, [name, TokenTree::Group(_), ..])
                if name.to_string().starts_with(char::is_uppercase) =>
            {
                (own.to_token_stream(), 1)
            }
            (_, [name, ..]) if !is_type_name(&name.to_string()) => (quote!(<#gated>), 1),
            _ => (own.to_token_stream(), 1),
        })
    })?;
    let (body, output) = (
        Concrete { root, ty: instance.ty, gate: Some(alias) }.substitute(&body)?,
        output_type(method),
    );
    // In a statement, the body's temporaries are dropped before those variables, in any edition.
    let result = Ident::new("result", Span::mixed_site());
    let code = quote! {
        #(#bindings)*
        #[allow(clippy::diverging_sub_expression, clippy::let_unit_value)]
        let #result: #alias<#output> = #body;
        #[allow(unreachable_code, clippy::needless_return)]
        return #result;
    };
    method.block.stmts = vec![syn::Stmt::Expr(syn::Expr::Verbatim(code), None)];
    method.attrs.push(parse_quote!(#[allow(unused_braces)]));
    Ok(())
}

//! The kinds of parameter, and what `launch` takes for each.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Error, FnArg, GenericArgument, Pat, PathArguments, Result, Type};

use super::ir::{Kind, Role};

pub enum Passing {
    /// A slice or any other `Copy` value, the same for all items.
    Shared,
    /// `&mut T`
    Element(Type),
    /// `&mut [T]`
    ItemChunk(Type),
    /// `PerGroup<T>`
    GroupChunk(Type),
    /// `Global<T>`
    Global(Type),
}

pub struct Param {
    pub name: Ident,
    pub mutable: bool,
    pub ty: Type,
    pub kind: Kind,
    pub passing: Passing,
}

pub fn bare(mut ty: &Type) -> &Type {
    while let Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) =
        ty
    {
        ty = elem;
    }
    ty
}

/// The name and the element of a `Global`, `Local` or `PerGroup`.
pub fn memory_of(ty: &Type) -> Option<(&Ident, &Type)> {
    let Type::Path(path) = bare(ty) else { return None };
    let last = path
        .path
        .segments
        .last()
        .filter(|last| ["Global", "Local", "PerGroup"].iter().any(|name| last.ident == name))?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let GenericArgument::Type(element) = arguments.args.last()? else { return None };
    Some((&last.ident, element))
}

impl Param {
    pub fn new(input: &FnArg, in_helper: bool) -> Result<Self> {
        let FnArg::Typed(typed) = input else {
            return Err(Error::new_spanned(
                input,
                "a kernel is a free function; move it out of the `impl`",
            ));
        };
        let Pat::Ident(syn::PatIdent { ident, mutability, by_ref: None, subpat: None, .. }) =
            &*typed.pat
        else {
            return Err(Error::new_spanned(
                &typed.pat,
                "give this parameter a plain name, and take it apart in the body",
            ));
        };
        let refuse = |message: &str| Err(Error::new_spanned(&typed.ty, message));
        let (kind, passing) = match (bare(&typed.ty), memory_of(&typed.ty)) {
            (_, Some(_)) if in_helper => (Kind::Memory, Passing::Shared),
            (Type::ImplTrait(bounds), _)
                if in_helper && crate::tokens::mentions(bounds, "Memory") =>
            {
                (Kind::Memory, Passing::Shared)
            }
            (_, Some((name, element))) if name == "Global" => {
                (Kind::Memory, Passing::Global(element.clone()))
            }
            (_, Some((name, element))) if name == "PerGroup" => {
                (Kind::Memory, Passing::GroupChunk(element.clone()))
            }
            (_, Some(_)) => {
                return refuse(
                    "local memory is not passed in; take its length, and write `local![value; length]`",
                );
            }
            (Type::Reference(reference), _) => {
                match (bare(&reference.elem), reference.mutability) {
                    (_, Some(_)) if in_helper => {
                        return refuse(
                            "a helper's arguments are `Copy`; take the value and return the new one",
                        );
                    }
                    (_, Some(_)) if mutability.is_some() => {
                        return refuse(
                            "this reference cannot be pointed elsewhere; remove `mut` from its name",
                        );
                    }
                    (Type::Slice(slice), Some(_)) => {
                        (Kind::Other, Passing::ItemChunk((*slice.elem).clone()))
                    }
                    (element, Some(_)) => (Kind::Other, Passing::Element(element.clone())),
                    (Type::Slice(_), None) => (Kind::Slice, Passing::Shared),
                    (_, None) => (Kind::Other, Passing::Shared),
                }
            }
            _ => (Kind::Other, Passing::Shared),
        };
        Ok(Self {
            name: ident.clone(),
            mutable: mutability.is_some(),
            ty: (*typed.ty).clone(),
            kind,
            passing,
        })
    }

    pub fn is_buffer(&self) -> bool {
        self.kind == Kind::Slice || !matches!(self.passing, Passing::Shared)
    }

    /// The type of the argument of `launch`.
    pub fn launch_type(&self) -> TokenStream {
        match &self.passing {
            Passing::Shared => {
                let ty = &self.ty;
                quote!(#ty)
            }
            Passing::Element(element)
            | Passing::ItemChunk(element)
            | Passing::GroupChunk(element)
            | Passing::Global(element) => {
                quote!(&mut [#element])
            }
        }
    }

    /// The statement that checks that argument against the range.
    pub fn check(&self, runtime: &TokenStream) -> TokenStream {
        let (name, text) = (&self.name, self.name.to_string());
        let checked = match self.passing {
            Passing::Shared => return quote!(),
            Passing::Global(_) => hidden!(@name.span() => global(&__launch, #name)),
            Passing::Element(_) => hidden!(@name.span() => elements(&__launch, #text, #name)?),
            Passing::ItemChunk(_) => hidden!(@name.span() => item_chunks(&__launch, #text, #name)?),
            Passing::GroupChunk(_) => {
                hidden!(@name.span() => group_chunks(&__launch, #text, #name)?)
            }
        };
        hidden!(@name.span() => let #name = <#runtime::Launch>::#checked;)
    }

    /// The type of the argument once it has been checked.
    pub fn checked_type(&self, runtime: &TokenStream) -> TokenStream {
        match &self.passing {
            Passing::Shared | Passing::Global(_) => quote::ToTokens::to_token_stream(&self.ty),
            Passing::Element(element)
            | Passing::ItemChunk(element)
            | Passing::GroupChunk(element) => {
                quote!(#runtime::Chunks<'_, #element>)
            }
        }
    }

    /// Its role in a kernel.
    pub fn role(&self) -> Role {
        match self.passing {
            Passing::Element(_) => Role::OwnElement,
            Passing::ItemChunk(_) => Role::OwnChunk,
            _ => Role::Shared,
        }
    }
}

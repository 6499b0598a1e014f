//! `#[derive(Element)]`: a plain struct that can live in global and local memory.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Meta, Result, parse_quote};

use crate::options::{self, Root};
use crate::tokens::fingerprint;

pub fn expand(item: TokenStream) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(item)?;
    let mut root = Root::default();
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("element")) {
        let Meta::List(list) = &attribute.meta else {
            return Err(Error::new_spanned(attribute, "write `#[element(crate = path)]`"));
        };
        options::parse(list.tokens.clone(), |entry| {
            if entry.name != "crate" {
                return Err(entry.unknown("`crate`"));
            }
            entry.root().map(|path| root = path)
        })?;
    }
    let name = &input.ident;
    let Data::Struct(syn::DataStruct { fields, .. }) = &input.data else {
        let message = "only a struct can be an element, since an enum or a union has bit patterns \
                       that are not valid; store an integer instead";
        return Err(Error::new(name.span(), message));
    };
    let (element, types) =
        (quote!(#root::kernel::Element), fields.iter().map(|field| &field.ty).collect::<Vec<_>>());
    let mut generics = input.generics.clone();
    if !generics.params.is_empty() {
        let bounds = &mut generics.make_where_clause().predicates;
        bounds
            .extend(types.iter().map(|ty| -> syn::WherePredicate { parse_quote!(#ty: #element) }));
        // A field such as `[T; 2]` being an element tells rustc nothing about `T`.
        bounds.push(parse_quote!(Self: ::core::marker::Copy + 'static));
    }
    let (params, arguments, where_clause) = generics.split_for_impl();
    let message =
        format!("`{name}` has padding, so it cannot be an element; fill the gaps with fields");
    let field_bytes = quote!(0 #(+ ::core::mem::size_of::<#types>())*);
    let check = quote::quote_spanned! {crate::tokens::generated_at(name.span())=>
        ::core::assert!(::core::mem::size_of::<Self>() == #field_bytes, #message)
    };
    // An instance of a generic struct is checked when a buffer of it is first used.
    let check_now = generics
        .params
        .is_empty()
        .then(|| quote!(const _: () = <#name as #element>::CHECK_LAYOUT;));
    let members = fields.members();
    let names = fields.members().map(|member| fingerprint(quote!(#member), 0));
    Ok(quote! {
        #[automatically_derived]
        unsafe impl #params #element for #name #arguments #where_clause {
            const CHECK_LAYOUT: () = {
                #(let () = <#types as #element>::CHECK_LAYOUT;)*
                #check
            };
            const __LAYOUT: ::core::primitive::u64 = #root::__private::kernel::device::layout::<Self>(&[#(
                #names,
                ::core::mem::offset_of!(Self, #members) as ::core::primitive::u64,
                <#types as #element>::__LAYOUT,
            )*]);
            const __HAS_PADDING: ::core::primitive::bool =
                ::core::mem::size_of::<Self>() != #field_bytes #(|| <#types as #element>::__HAS_PADDING)*;
        }
        #check_now
    })
}

//! `#[derive(Gentype)]`: a struct of like fields stands in for a vector.

mod operators;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    Attribute, Data, DeriveInput, Error, Field, Generics, Member, Meta, Result, Type, parse_quote,
};

use crate::options::{self, Root};
use crate::table::{ELEMS, Elem, Ty, VECTOR_WIDTHS};
use crate::tokens::generated_at;
use crate::tokens::spell;

pub fn expand(item: TokenStream) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(item)?;
    let mut options = Options::default();
    let lanes = options.read(&input.attrs).and_then(|()| Lanes::of(&input));
    let stand_in = StandIn::new(&input, options.root, lanes);
    let (field, gentype, scalars) =
        (stand_in.field_check(), stand_in.gentype(), stand_in.scalars());
    let operators = (!options.no_operators).then(|| stand_in.operators());
    let conversions = stand_in.conversions();
    Ok(quote!(const _: () = { #field #gentype #scalars #conversions #operators };))
}

#[derive(Default)]
struct Options {
    root: Root,
    no_operators: bool,
}

impl Options {
    fn read(&mut self, attributes: &[Attribute]) -> Result<()> {
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("gentype"))
        {
            let Meta::List(list) = &attribute.meta else {
                return Err(Error::new_spanned(attribute, "write `#[gentype(no_operators)]`"));
            };
            options::parse(list.tokens.clone(), |entry| {
                match entry.name.to_string().as_str() {
                    "crate" => self.root = entry.root()?,
                    "no_operators" => self.no_operators = true,
                    _ => return Err(entry.unknown("`no_operators` or `crate`")),
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// The struct's fields, checked to be as many as a vector's lanes and of one type.
struct Lanes<'a> {
    members: Vec<Member>,
    ty: &'a Type,
}

impl<'a> Lanes<'a> {
    fn of(input: &'a DeriveInput) -> Result<Self> {
        let name = &input.ident;
        let Data::Struct(syn::DataStruct { fields, .. }) = &input.data else {
            let message = "only a struct can stand in for a vector; derive `Gentype` on a struct";
            return Err(Error::new(name.span(), message));
        };
        let count = fields.len();
        let fits = count == 1 || VECTOR_WIDTHS.iter().any(|&width| usize::from(width) == count);
        let (true, Some(Field { ty, .. })) = (fits, fields.iter().next()) else {
            let message = format!("no vector has {count} lanes; use 1, 2, 3, 4, 8 or 16 fields");
            return Err(Error::new(name.span(), message));
        };
        if let Some(odd) = fields.iter().find(|field| spell(&field.ty) != spell(ty)) {
            let message = format!("lanes have one type; make this `{}` too", spell(ty));
            return Err(Error::new_spanned(&odd.ty, message));
        }
        if let Some(name) =
            fields.iter().filter_map(|field| field.ident.as_ref()).find(|name| *name == "_")
        {
            return Err(Error::new(name.span(), "give this field a name"));
        }
        Ok(Self { members: fields.members().collect(), ty })
    }

    /// A newtype may hold a whole vector; several fields are its lanes.
    fn bound(&self, root: &Root) -> TokenStream {
        if self.members.len() == 1 { quote!(#root::Gentype) } else { quote!(#root::Scalar) }
    }
}

struct StandIn<'a> {
    root: Root,
    /// A refused struct still gets its impls, so that its uses add no errors.
    lanes: Result<Lanes<'a>>,
    /// The struct's generics, with the bounds that its fields must meet.
    generics: Generics,
    this: TokenStream,
}

impl<'a> StandIn<'a> {
    fn new(input: &DeriveInput, root: Root, lanes: Result<Lanes<'a>>) -> Self {
        let (name, arguments) = (&input.ident, input.generics.split_for_impl().1);
        let (this, mut generics) = (quote!(#name #arguments), input.generics.clone());
        if !generics.params.is_empty() {
            let predicates = &mut generics.make_where_clause().predicates;
            predicates.push(parse_quote!(#this: ::core::marker::Copy));
            if let Ok(lanes) = &lanes {
                let (ty, bound) = (lanes.ty, lanes.bound(&root));
                predicates.push(parse_quote!(#ty: #bound));
            }
        }
        Self { root, lanes, generics, this }
    }

    fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    /// Names the field's type through a constant, so that a wrong one is reported once.
    /// `overload::gate` explains how.
    fn field_check(&self) -> Option<TokenStream> {
        let root = &self.root;
        let (check, ty) = match &self.lanes {
            Ok(_) if self.is_generic() => return None,
            Ok(lanes) => {
                let (ty, bound) = (lanes.ty, lanes.bound(root));
                let call = quote_spanned!(generated_at(ty.span())=> __field_must_be::<#ty>());
                let check = quote!({
                    const fn __field_must_be<T: #bound>() -> ::core::primitive::usize { 0 }
                    #call
                });
                (check, quote!(#ty))
            }
            Err(error) => (error.to_compile_error(), quote!(())),
        };
        Some(quote! {
            const __CHECK: ::core::primitive::usize = #check;
            type __Field = <[(); __CHECK] as #root::__private::Pass<#ty>>::Type;
        })
    }

    fn field(&self) -> TokenStream {
        match &self.lanes {
            Ok(lanes) if self.is_generic() => lanes.ty.to_token_stream(),
            _ => quote!(__Field),
        }
    }

    /// `impl` with the struct's generics, an optional extra parameter and extra bounds.
    fn implement(
        &self,
        extra: &TokenStream,
        what: &TokenStream,
        bounds: &TokenStream,
    ) -> TokenStream {
        let mut generics = self.generics.clone();
        if !extra.is_empty() {
            generics.params.push(parse_quote!(#extra));
        }
        let params = generics.split_for_impl().0;
        let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        quote!(#[automatically_derived] impl #params #what where #(#predicates,)* #bounds)
    }

    fn gentype(&self) -> TokenStream {
        let Self { root, this, .. } = self;
        let field = self.field();
        let members = self.lanes.as_ref().map_or(&[][..], |lanes| &lanes.members);
        let (vector, into_vector, from_vector) = if members.is_empty() {
            (quote!(#field), quote!(loop {}), quote!(loop {}))
        } else if let [only] = members {
            (
                quote!(<#field as #root::Gentype>::Vector),
                quote!(<#field as #root::Gentype>::into_vector(self.#only)),
                quote!(Self { #only: <#field as #root::Gentype>::from_vector(__vector) }),
            )
        } else {
            let (count, lanes) = (members.len(), 0..members.len());
            (
                quote!(#root::Vector<#field, #count>),
                quote!(<#root::Vector<#field, #count>>::from_array([#(self.#members),*])),
                quote!(Self { #(#members: __vector[#lanes]),* }),
            )
        };
        let elem =
            if members.len() == 1 { quote!(<#field as #root::Gentype>::Elem) } else { field };
        let related = ["Shape", "Signed", "Unsigned", "Mask"].map(|name| format_ident!("{name}"));
        let header = self.implement(&quote!(), &quote!(#root::Gentype for #this), &quote!());
        quote! {
            #header {
                type Vector = #vector;
                type Elem = #elem;
                #(type #related = <#vector as #root::Gentype>::#related;)*
                #[inline(always)]
                fn into_vector(self) -> #vector { #into_vector }
                #[inline(always)]
                fn from_vector(__vector: #vector) -> Self { #from_vector }
            }
        }
    }

    /// `From`, both ways. A newtype's vector is a projection, which no impl may be for.
    fn conversions(&self) -> Option<TokenStream> {
        let (Self { root, this, .. }, field) = (self, self.field());
        let count = Some(self.lanes.as_ref().ok()?.members.len()).filter(|&count| count > 1)?;
        let vector = quote!(#root::Vector<#field, #count>);
        let implement = |from: &TokenStream, to: &TokenStream, method: TokenStream| {
            let header = self.implement(
                &quote!(),
                &quote!(::core::convert::From<#from> for #to),
                &quote!(for<'__any> #this: #root::Gentype<Vector = #vector>),
            );
            quote! {
                #header {
                    #[inline(always)]
                    fn from(__value: #from) -> Self { <#this as #root::Gentype>::#method(__value) }
                }
            }
        };
        let (into, from) = (
            implement(this, &vector, quote!(into_vector)),
            implement(&vector, this, quote!(from_vector)),
        );
        Some(quote!(#into #from))
    }

    /// The scalar types that may be the struct's element, each with the bound that says it is.
    /// Coherence lets no impl be for a type parameter or a projection, so each must be named.
    fn scalar_types(&self) -> Vec<(TokenStream, TokenStream)> {
        let Self { root, this, .. } = self;
        let written = self.lanes.as_ref().ok().and_then(|lanes| Elem::named(&spell(lanes.ty)));
        let written = written.filter(|elem| ELEMS.contains(elem));
        let candidates = ELEMS.into_iter().filter(|&elem| written.is_none_or(|only| only == elem));
        let with_bound = |elem| {
            let ty = Ty::scalar(elem).path(root);
            (quote!(#ty), quote!(for<'__any> #ty: #root::__private::ElemOf<#this>,))
        };
        candidates.map(with_bound).collect()
    }

    /// Lets a scalar be given where the struct is expected.
    fn scalars(&self) -> TokenStream {
        let Self { root, this, .. } = self;
        let implement = |(scalar, bounds): (TokenStream, TokenStream)| {
            let [arg, operand] = [quote!(Arg), quote!(__private::Operand)].map(|name| {
                self.implement(&quote!(), &quote!(#root::#name<#this> for #scalar), &bounds)
            });
            quote! {
                #operand {
                    type Plain = Self;
                    #[inline(always)]
                    fn into_plain(self) -> Self { self }
                }
                #arg {
                    #[inline(always)]
                    fn into_arg(self) -> #this { #root::__private::ElemOf::<#this>::spread(self) }
                }
            }
        };
        self.scalar_types().into_iter().map(implement).collect()
    }
}

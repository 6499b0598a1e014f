//! `#[derive(Gentype)]`: a struct of like fields stands in for a vector.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields, Generics, Meta, Result, Type, parse_quote};

use crate::family::spell;
use crate::options::{self, Root};
use crate::related::generated_at;
use crate::table::{ELEMS, Elem, Ty, VECTOR_WIDTHS};

/// Each operator's trait, and whether only integers have it.
const OPERATORS: [(&str, bool); 10] = [
    ("Add", false),
    ("Sub", false),
    ("Mul", false),
    ("Div", false),
    ("Rem", true),
    ("BitAnd", true),
    ("BitOr", true),
    ("BitXor", true),
    ("Shl", true),
    ("Shr", true),
];

pub fn expand(item: TokenStream) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(item)?;
    let (mut root, mut with_operators) = (Root::default(), true);
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("gentype")) {
        let Meta::List(list) = &attribute.meta else {
            return Err(Error::new_spanned(attribute, "write `#[gentype(no_operators)]`"));
        };
        options::parse(list.tokens.clone(), |entry| {
            match entry.name.to_string().as_str() {
                "crate" => root = entry.root()?,
                "no_operators" => with_operators = false,
                _ => return Err(entry.unknown("`no_operators` or `crate`")),
            }
            Ok(())
        })?;
    }
    let stand_in = StandIn::new(&input, root)?;
    let (field, gentype, scalars) =
        (stand_in.field_check(), stand_in.gentype(), stand_in.scalars());
    let operators = with_operators.then(|| stand_in.operators());
    Ok(quote!(const _: () = { #field #gentype #scalars #operators };))
}

struct StandIn<'a> {
    root: Root,
    fields: &'a Fields,
    field_type: &'a Type,
    /// The struct's generics, with the bounds that its fields must meet.
    generics: Generics,
    this: TokenStream,
}

impl<'a> StandIn<'a> {
    fn new(input: &'a DeriveInput, root: Root) -> Result<Self> {
        let name = &input.ident;
        let Data::Struct(syn::DataStruct { fields, .. }) = &input.data else {
            let message = "only a struct can stand in for a vector; derive `Gentype` on a struct";
            return Err(Error::new(name.span(), message));
        };
        let count = fields.len();
        let fits = count == 1 || VECTOR_WIDTHS.iter().any(|&width| usize::from(width) == count);
        let (true, Some(first)) = (fits, fields.iter().next()) else {
            let message = format!("no vector has {count} lanes; use 1, 2, 3, 4, 8 or 16 fields");
            return Err(Error::new(name.span(), message));
        };
        let field_type = &first.ty;
        if let Some(odd) = fields.iter().find(|field| spell(&field.ty) != spell(field_type)) {
            let message = format!("lanes have one type; make this `{}` too", spell(field_type));
            return Err(Error::new_spanned(&odd.ty, message));
        }
        let arguments = input.generics.split_for_impl().1;
        let this = quote!(#name #arguments);
        let mut stand_in =
            Self { root, fields, field_type, generics: input.generics.clone(), this };
        if stand_in.is_generic() {
            let (bound, this) = (stand_in.field_bound(), &stand_in.this);
            let predicates = &mut stand_in.generics.make_where_clause().predicates;
            predicates.push(parse_quote!(#field_type: #bound));
            predicates.push(parse_quote!(#this: ::core::marker::Copy));
        }
        Ok(stand_in)
    }

    fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    /// A newtype may hold a whole vector; several fields are its lanes.
    fn field_bound(&self) -> TokenStream {
        let root = &self.root;
        if self.fields.len() == 1 { quote!(#root::Gentype) } else { quote!(#root::Scalar) }
    }

    /// Names the field's type through a constant, so that a wrong one is reported once.
    /// `overload::gate` explains how.
    fn field_check(&self) -> Option<TokenStream> {
        let (root, ty, bound) = (&self.root, self.field_type, self.field_bound());
        let check = quote_spanned!(generated_at(ty.span())=> field_must_be::<#ty>());
        (!self.is_generic()).then(|| {
            quote! {
                const fn field_must_be<T: #bound>() -> ::core::primitive::usize { 0 }
                const __CHECK: ::core::primitive::usize = #check;
                type __Field = <[(); __CHECK] as #root::__private::Pass<#ty>>::Type;
            }
        })
    }

    fn field(&self) -> TokenStream {
        if self.is_generic() { self.field_type.to_token_stream() } else { quote!(__Field) }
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
        let (field, members) = (self.field(), self.fields.members().collect::<Vec<_>>());
        let (vector, into_vector, from_vector) = if let [only] = &members[..] {
            (
                quote!(<#field as #root::Gentype>::Vector),
                quote!(<#field as #root::Gentype>::into_vector(self.#only)),
                quote!(Self { #only: <#field as #root::Gentype>::from_vector(vector) }),
            )
        } else {
            let (count, lanes) = (members.len(), 0..members.len());
            (
                quote!(#root::Vector<#field, #count>),
                quote!(<#root::Vector<#field, #count>>::from_array([#(self.#members),*])),
                quote!(Self { #(#members: vector[#lanes]),* }),
            )
        };
        let related =
            ["Elem", "Shape", "Signed", "Unsigned", "Mask"].map(|name| format_ident!("{name}"));
        let header = self.implement(&quote!(), &quote!(#root::Gentype for #this), &quote!());
        quote! {
            #header {
                type Vector = #vector;
                #(type #related = <#vector as #root::Gentype>::#related;)*
                #[inline(always)]
                fn into_vector(self) -> #vector { #into_vector }
                #[inline(always)]
                fn from_vector(vector: #vector) -> Self { #from_vector }
            }
        }
    }

    /// The scalar types that may be the struct's element, each with the bound that says it is.
    /// Coherence lets no impl be for a type parameter or a projection, so each must be named.
    fn scalar_types(&self) -> Vec<(TokenStream, TokenStream)> {
        let Self { root, this, .. } = self;
        let written = Elem::named(&spell(self.field_type)).filter(|elem| ELEMS.contains(elem));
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
            let header = self.implement(&quote!(), &quote!(#root::Arg<#this> for #scalar), &bounds);
            quote! {
                #header {
                    #[inline(always)]
                    fn into_arg(self) -> #this { #root::__private::ElemOf::<#this>::spread(self) }
                }
            }
        };
        self.scalar_types().into_iter().map(implement).collect()
    }

    fn operators(&self) -> TokenStream {
        let Self { root, this, .. } = self;
        let lanewise = quote!(#root::__private::lanewise);
        // The binder turns a bound that is false for this struct into an impl that never applies.
        let integers = quote!(for<'__any> <#this as #root::Gentype>::Elem: #root::IntegerScalar,);
        let mut items = TokenStream::new();
        for (name, only_integers) in OPERATORS {
            let bounds = if only_integers { integers.clone() } else { quote!() };
            let method = Ident::new(&name.to_lowercase(), Span::call_site());
            let (binary, assigning) = (format_ident!("{name}"), format_ident!("{name}Assign"));
            let assign = format_ident!("{method}_assign");
            let right = quote!(__Right: #root::Arg<#this>);
            let [binary_impl, assigning_impl] = [&binary, &assigning].map(|name| {
                self.implement(&right, &quote!(::core::ops::#name<__Right> for #this), &bounds)
            });
            items.extend(quote! {
                #binary_impl {
                    type Output = Self;
                    #[inline(always)]
                    fn #method(self, right: __Right) -> Self { #lanewise::#method(self, right.into_arg()) }
                }
                #assigning_impl {
                    #[inline(always)]
                    fn #assign(&mut self, right: __Right) { *self = #lanewise::#method(*self, right.into_arg()); }
                }
            });
            for (scalar, is_elem) in self.scalar_types() {
                let what = quote!(::core::ops::#binary<#this> for #scalar);
                let header = self.implement(&quote!(), &what, &quote!(#is_elem #bounds));
                items.extend(quote! {
                    #header {
                        type Output = #this;
                        #[inline(always)]
                        fn #method(self, right: #this) -> #this {
                            #lanewise::#method(#root::__private::ElemOf::<#this>::spread(self), right)
                        }
                    }
                });
            }
        }
        for (name, method, bounds) in
            [(quote!(Neg), quote!(neg), quote!()), (quote!(Not), quote!(not), integers)]
        {
            let header = self.implement(&quote!(), &quote!(::core::ops::#name for #this), &bounds);
            items.extend(quote! {
                #header {
                    type Output = Self;
                    #[inline(always)]
                    fn #method(self) -> Self { #lanewise::#method(self) }
                }
            });
        }
        items
    }
}

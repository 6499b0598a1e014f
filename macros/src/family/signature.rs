//! The annotated function, checked and taken apart.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Error, FnArg, GenericParam, Generics, Pat, Result, ReturnType, Token, Type, parse_quote,
};

use super::layout::{Layout, mentions_gen_itself};
use crate::instance::{Choice, one_of, take_choices};
use crate::matrix::Matrix;
use crate::related::{GEN, replace_paths};
use crate::tokens::mentions;
use crate::tokens::spell;

pub struct Param {
    /// The user's name for it, or a made-up one where the user wrote a pattern.
    pub name: Ident,
    pub pattern: Pat,
    pub ty: Type,
    pub layout: Layout,
}

impl Param {
    pub fn has_type(&self, choice: &Choice) -> bool {
        choice.name == spell(&self.ty)
    }
}

pub struct Signature {
    pub name: Ident,
    pub unsafety: Option<Token![unsafe]>,
    /// The function's own generics, less the choices.
    pub generics: Generics,
    pub choices: Vec<Choice>,
    pub params: Vec<Param>,
    pub output: ReturnType,
    /// The parameter whose argument decides what `Gen` is.
    pub lead: Option<usize>,
}

impl Signature {
    pub fn new(sig: &syn::Signature, lead: Option<&Ident>) -> Result<Self> {
        refuse_unsupported(sig)?;
        let mut generics = sig.generics.clone();
        let mut choices = take_choices(&mut generics)?;
        let mut params = Vec::new();
        for (index, input) in sig.inputs.iter().enumerate() {
            let FnArg::Typed(typed) = input else {
                let message =
                    "a method is overloaded with its block; move the attribute to the `impl`";
                return Err(Error::new_spanned(input, message));
            };
            if let Some(attribute) = typed.attrs.first() {
                let message = "a parameter takes no attribute here; put it on the function";
                return Err(Error::new_spanned(attribute, message));
            }
            let name = match &*typed.pat {
                Pat::Ident(binding) if !binding.ident.to_string().starts_with('_') => {
                    binding.ident.clone()
                }
                _ => Ident::new(&format!("__arg{index}"), Span::mixed_site()),
            };
            let mut ty = (*typed.ty).clone();
            if let Type::ImplTrait(anonymous) = &ty
                && let Some(options) = one_of(anonymous.bounds.iter())?
            {
                let name = format_ident!("__Choice{index}");
                ty = parse_quote!(#name);
                choices.push(Choice { name, options });
            }
            params.push(Param { name, pattern: (*typed.pat).clone(), layout: Layout::of(&ty), ty });
        }
        let lead = find_lead(&params, lead)?;
        let (name, unsafety, output) = (sig.ident.clone(), sig.unsafety, sig.output.clone());
        Ok(Self { name, unsafety, generics, choices, params, output, lead })
    }

    /// A trait states a related type through `Gentype`, which says nothing true of a lone integer.
    pub fn check_related_types(&self, matrix: &Matrix) -> Result<()> {
        let Some(lone) = matrix.rows.iter().find(|row| row.elem.is_lone_integer()) else {
            return Ok(());
        };
        let (types, output) = (self.params.iter().map(|param| &param.ty), &self.output);
        let options = self.choices.iter().flat_map(|choice| &choice.options);
        let message = format!(
            "with `{}` listed, a function's signature can have only `Gen` itself; for related types, \
             overload an `impl` of a trait of your own",
            lone.elem.rust
        );
        replace_paths(quote!(#(#types,)* #(#options,)* #output), &mut |path| match (
            &path.steps[..],
            &path.member,
        ) {
            ([], None) => Ok(TokenStream::new()),
            _ => Err(Error::new(path.span, &message)),
        })
        .map(drop)
    }

    pub fn output_type(&self) -> Type {
        match &self.output {
            ReturnType::Default => parse_quote!(()),
            ReturnType::Type(_, ty) => (**ty).clone(),
        }
    }

    pub fn choice_names(&self) -> Vec<&Ident> {
        self.choices.iter().map(|choice| &choice.name).collect()
    }

    /// `::<..>` with the function's own type and const parameters.
    pub fn turbofish(&self) -> TokenStream {
        let names = self.generics.params.iter().filter_map(|param| match param {
            GenericParam::Type(param) => Some(&param.ident),
            GenericParam::Const(param) => Some(&param.ident),
            GenericParam::Lifetime(_) => None,
        });
        quote!(::<#(#names),*>)
    }

    /// Whether copying values in and out can carry every `Gen` to and from another type.
    pub fn converts_by_value(&self) -> bool {
        let output = self.output_type();
        let copies = |ty: &Type| {
            let by_value =
                |layout: &Layout, value| matches!(layout, Layout::Path(_)).then_some(value);
            !mentions_gen_itself(ty)
                || !has_lane_array(ty) && Layout::of(ty).convert(quote!(), &by_value).is_some()
        };
        // A result cannot borrow from a copy.
        let lends = self.generics.lifetimes().next().is_some()
            || quote!(#output).to_string().contains(['&', '\'']);
        let passes = |param: &Param| match param.layout {
            Layout::Borrow { slice: false, .. } if !lends => true,
            _ => copies(&param.ty),
        };
        let Self { generics, .. } = self;
        let where_clause = &generics.where_clause;
        !mentions_gen_itself(&quote!(#generics #where_clause))
            && copies(&output)
            && self.params.iter().all(passes)
    }

    /// Whether the signature has types or constants of its own to be generic over.
    pub fn is_generic(&self) -> bool {
        self.generics.params.len() > self.generics.lifetimes().count()
            || self.params.iter().any(|param| mentions(&param.ty, "impl"))
    }

    /// Whether the choice is `Gen` or one lane of it, and only ever a whole parameter's type.
    /// A derived struct can then fill it.
    pub fn is_operand(&self, choice: &Choice) -> bool {
        let mut options: Vec<_> = choice.options.iter().map(spell).collect();
        options.sort();
        let (Self { generics, output, .. }, name) = (self, choice.name.to_string());
        let where_clause = &generics.where_clause;
        options == ["Gen", "Gen::Elem"]
            && !mentions(&quote!(#generics #where_clause #output), &name)
            && self.params.iter().all(|param| param.has_type(choice) || !mentions(&param.ty, &name))
    }
}

fn has_lane_array(ty: &Type) -> bool {
    mentions(ty, "LANES")
}

/// Respells `[T; Gen::LANES]` as a projection, the only form that a trait can state.
pub fn project_lane_arrays(ty: &mut Type, shape: &TokenStream) {
    struct Arrays<'a>(&'a TokenStream);
    impl VisitMut for Arrays<'_> {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            visit_mut::visit_type_mut(self, ty);
            if let Type::Array(syn::TypeArray { elem, len, .. }) = ty
                && quote!(#len).to_string().replace(' ', "") == "Gen::LANES"
            {
                let shape = self.0;
                *ty = parse_quote!(#shape::Array<#elem>);
            }
        }
    }
    Arrays(shape).visit_type_mut(ty);
}

fn refuse_unsupported(sig: &syn::Signature) -> Result<()> {
    let keywords = [
        (sig.constness.map(|token| token.span), "const"),
        (sig.asyncness.map(|token| token.span), "async"),
        (sig.abi.as_ref().map(|abi| abi.extern_token.span), "extern"),
        (sig.variadic.as_ref().map(Spanned::span), "..."),
    ];
    if let Some((Some(span), keyword)) = keywords.into_iter().find(|(span, _)| span.is_some()) {
        let message = format!("an overloaded function cannot be `{keyword}`; remove it");
        return Err(Error::new(span, message));
    }
    if let Some(param) = sig.generics.type_params().find(|param| param.ident == GEN) {
        let message = "the macro declares `Gen` for you; remove this parameter";
        return Err(Error::new(param.ident.span(), message));
    }
    if let ReturnType::Type(_, ty) = &sig.output
        && mentions(ty, "impl")
    {
        let message = "an overloaded function cannot return `impl Trait`; name the type";
        return Err(Error::new_spanned(ty, message));
    }
    Ok(())
}

fn find_lead(params: &[Param], chosen: Option<&Ident>) -> Result<Option<usize>> {
    let decides = |param: &Param| mentions_gen_itself(&param.ty) && !mentions(&param.ty, "impl");
    let Some(chosen) = chosen else { return Ok(params.iter().position(decides)) };
    let found = params.iter().position(|param| param.name == *chosen && decides(param));
    let message = "`lead` must name a parameter whose type is `Gen`";
    found.map(Some).ok_or_else(|| Error::new(chosen.span(), message))
}

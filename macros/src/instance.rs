//! One overload among all that a macro writes: a type for `Gen`, and one for each `OneOf` parameter.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{
    Error, GenericArgument, GenericParam, Generics, PathArguments, Result, Type, TypeParamBound,
    WherePredicate,
};

use crate::options::Root;
use crate::related::{Concrete, GenPath, resolve_type};
use crate::table::{Ty, Width};
use crate::tokens::{after_colons, replace_name, spell};

/// A type parameter bound by `OneOf<..>`.
pub struct Choice {
    pub name: Ident,
    pub options: Vec<Type>,
}

#[derive(Clone)]
pub struct Instance {
    pub ty: Ty,
    pub choices: Vec<(Ident, Type)>,
}

impl Instance {
    /// The overloads for one type. Choices that come to the same type there count once.
    pub fn all(ty: Ty, choices: &[Choice]) -> Vec<Self> {
        let mut instances = vec![Instance { ty, choices: Vec::new() }];
        for choice in choices {
            let mut distinct: Vec<&Type> = Vec::new();
            for option in &choice.options {
                if !distinct.iter().any(|earlier| same_type(earlier, option, ty)) {
                    distinct.push(option);
                }
            }
            let extend = |instance: &Instance, option: &Type| {
                let mut instance = instance.clone();
                instance.choices.push((choice.name.clone(), option.clone()));
                instance
            };
            instances = instances
                .iter()
                .flat_map(|instance| distinct.iter().map(|option| extend(instance, option)))
                .collect();
        }
        instances
    }

    /// If it stands for every vector width, the generic parameter and the bound that its impl needs.
    pub fn any_width(&self, root: &Root) -> Option<(TokenStream, TokenStream)> {
        let lanes = Some(self.ty.width).filter(|&width| width == Width::AnyVector)?;
        Some((
            quote!(const #lanes: ::core::primitive::usize),
            quote!(#root::Lanes<#lanes>: #root::Width),
        ))
    }

    /// Puts the chosen types in place of the `OneOf` parameters. `Gen` stays.
    pub fn apply_choices(&self, tokens: &impl ToTokens) -> Result<TokenStream> {
        self.choices.iter().try_fold(tokens.to_token_stream(), |tokens, (name, picked)| {
            replace_name(tokens, &name.to_string(), &mut |rest| {
                let bare = after_colons(&rest[1..]).is_empty() || GenPath::of(picked).is_some();
                Ok((if bare { quote!(#picked) } else { quote!(<#picked>) }, 1))
            })
        })
    }

    /// Spells out every generic type in the tokens.
    pub fn specialize(
        &self,
        tokens: &impl ToTokens,
        root: &Root,
        gate: Option<&Ident>,
    ) -> Result<TokenStream> {
        Concrete { root, ty: self.ty, gate }.substitute(&self.apply_choices(tokens)?)
    }
}

/// Whether two written types are the same when `Gen` is `ty`.
pub fn same_type(a: &Type, b: &Type, ty: Ty) -> bool {
    match (resolve_type(a, ty), resolve_type(b, ty)) {
        (Some(a), Some(b)) => a == b,
        _ => spell(a) == spell(b),
    }
}

/// Removes the parameters bound by `OneOf` from the generics.
pub fn take_choices(generics: &mut Generics) -> Result<Vec<Choice>> {
    for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        if let WherePredicate::Type(bounded) = predicate
            && one_of(bounded.bounds.iter())?.is_some()
        {
            let message = "put this bound on the parameter itself, as in `<M: OneOf<..>>`";
            return Err(Error::new_spanned(predicate, message));
        }
    }
    let mut choices = Vec::new();
    for param in std::mem::take(&mut generics.params) {
        if let GenericParam::Type(param) = &param
            && let Some(options) = one_of(param.bounds.iter())?
        {
            choices.push(Choice { name: param.ident.clone(), options });
        } else {
            generics.params.push(param);
        }
    }
    Ok(choices)
}

/// The types listed in a `OneOf<..>` bound.
pub fn one_of<'a>(
    bounds: impl ExactSizeIterator<Item = &'a TypeParamBound>,
) -> Result<Option<Vec<Type>>> {
    let alone = bounds.len() == 1;
    let mut segments = bounds.filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last(),
        _ => None,
    });
    let Some(segment) = segments.find(|segment| segment.ident == "OneOf") else { return Ok(None) };
    let as_type = |argument: &GenericArgument| match argument {
        GenericArgument::Type(ty) => Some(ty.clone()),
        _ => None,
    };
    let options = match &segment.arguments {
        PathArguments::AngleBracketed(list) if alone && !list.args.is_empty() => {
            list.args.iter().map(as_type).collect::<Option<Vec<_>>>()
        }
        _ => None,
    };
    let message = "`OneOf` lists types and is the only bound, as in \
                   `M: OneOf<Gen::Signed, Gen::Unsigned>`";
    options.map(Some).ok_or_else(|| Error::new(segment.ident.span(), message))
}

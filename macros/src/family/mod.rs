//! What `#[overload]` and `#[wrap]` share: one signature becomes a trait, impls and a function.

mod attributes;
mod front;
pub mod layout;
mod reserved;
mod signature;
mod stub;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, Result, Type, Visibility};

use self::attributes::Attributes;
pub use self::signature::{Choice, Param, Signature};
pub use self::stub::expand_or_stub;
use crate::function::Function;
use crate::matrix::{Matrix, MatrixOptions};
use crate::options::{Entry, Root};
use crate::related::{Concrete, GenPath, resolve_type};
use crate::table::{BOOL, Ty, Width};
use crate::tokens::spell;
use crate::tokens::{after_colons, replace_name};

/// The options that both macros take.
#[derive(Default)]
pub struct FamilyOptions {
    pub matrix: MatrixOptions,
    root: Root,
    trait_name: Option<Ident>,
    lead: Option<Ident>,
    plain_errors: bool,
}

impl FamilyOptions {
    /// Reads the entry if it is one of these options.
    pub fn read(&mut self, entry: &Entry<'_>) -> Result<bool> {
        match entry.name.to_string().as_str() {
            "widths" => self.matrix.read_widths(entry)?,
            "crate" => self.root = entry.root()?,
            "trait" => self.trait_name = Some(entry.value("TraitName")?),
            "lead" => self.lead = Some(entry.value("parameter_name")?),
            "plain_errors" => self.plain_errors = true,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// One overload: a type for `Gen`, and one for each `OneOf` parameter.
#[derive(Clone)]
pub struct Instance {
    pub ty: Ty,
    pub choices: Vec<(Ident, Type)>,
}

impl Instance {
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

/// A function with all its overloads.
pub struct Family {
    pub root: Root,
    pub signature: Signature,
    /// Every type that the function takes.
    pub matrix: Matrix,
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub trait_name: Ident,
    /// Whether derived structs can stand in. If so the impls are of a private trait, and the
    /// public one has a single blanket impl that converts.
    takes_stand_ins: bool,
    /// Whether to leave out `#[diagnostic::..]`, a name that not every module can reach.
    plain_errors: bool,
}

impl Family {
    pub fn new(function: &Function, options: FamilyOptions, matrix: Matrix) -> Result<Self> {
        let signature = Signature::new(&function.sig, options.lead.as_ref())?;
        reserved::check(function)?;
        let trait_name = match options.trait_name {
            Some(name) => name,
            None => default_trait_name(&function.sig.ident)?,
        };
        Ok(Self {
            root: options.root,
            plain_errors: options.plain_errors,
            takes_stand_ins: signature.converts_by_value() && !matrix.contains(BOOL),
            signature,
            matrix,
            attributes: Attributes::sort(&function.attrs),
            visibility: function.vis.clone(),
            trait_name,
        })
    }

    /// The overloads for one type. Choices that come to the same type there count once.
    pub fn instances(&self, ty: Ty) -> Vec<Instance> {
        let mut instances = vec![Instance { ty, choices: Vec::new() }];
        for choice in &self.signature.choices {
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

    /// The trait that the overloads implement.
    fn implemented_trait(&self) -> Ident {
        if self.takes_stand_ins {
            Ident::new("__Overloads", Span::call_site())
        } else {
            self.trait_name.clone()
        }
    }

    /// The trait's one method. A profile shows this name.
    pub fn method_name(&self) -> Ident {
        format_ident!("__call_{}", self.signature.name.unraw(), span = Span::call_site())
    }

    /// The path of one overload, to call it directly.
    pub fn path_of(&self, instance: &Instance) -> Result<TokenStream> {
        let (implemented, turbofish) = (self.implemented_trait(), self.signature.turbofish());
        let choices = self.signature.choice_names();
        let method = self.method_name();
        let path = quote!(<Gen as #implemented<#(#choices),*>>::#method #turbofish);
        instance.specialize(&path, &self.root, None)
    }

    /// One overload. `patterns` bind the parameters, and all tokens may still mention `Gen`.
    pub fn implement(
        &self,
        instance: &Instance,
        gate: Option<&Ident>,
        patterns: &[TokenStream],
        body: &impl ToTokens,
    ) -> Result<TokenStream> {
        let Signature { unsafety, generics, params, output, .. } = &self.signature;
        let (root, implemented) = (&self.root, self.implemented_trait());
        let choices = self.signature.choice_names();
        let (lanes, bound) = match instance.ty.width {
            lanes @ Width::AnyVector => (
                quote!(<const #lanes: ::core::primitive::usize>),
                quote!(where #root::Lanes<#lanes>: #root::Width),
            ),
            Width::Fixed(_) => Default::default(),
        };
        let header = quote!(impl #lanes #implemented<#(#choices),*> for Gen #bound);
        let header = instance.specialize(&header, root, None)?;

        let (types, where_clause) = (params.iter().map(|param| &param.ty), &generics.where_clause);
        let name = self.method_name();
        let method = quote! {
            #unsafety fn #name #generics (#(#patterns: #types),*) #output #where_clause #body
        };
        let method = instance.specialize(&method, root, gate)?;
        let attributes = self.attributes.for_overloads();
        Ok(quote!(#header { #attributes #method }))
    }
}

fn default_trait_name(function: &Ident) -> Result<Ident> {
    let capitalize = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let name: String = function.unraw().to_string().split('_').map(capitalize).collect();
    match crate::options::identifier(&name) {
        Some(mut ident) if ident != crate::related::GEN => {
            ident.set_span(crate::tokens::generated_at(function.span()));
            Ok(ident)
        }
        _ => {
            let message = "no trait name follows from this function's name; add `trait = Name`";
            Err(Error::new(function.span(), message))
        }
    }
}

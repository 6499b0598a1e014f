//! What `#[overload]` and `#[wrap]` share: one signature becomes a trait, impls and a function.

pub mod attributes;
mod front;
pub mod layout;
pub mod reserved;
mod signature;
mod stub;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, LitStr, Result, Visibility};

use self::attributes::Attributes;
pub use self::signature::{Param, Signature};
pub use self::stub::expand_or_stub;
use crate::function::Function;
use crate::instance::Instance;
use crate::matrix::{Matrix, MatrixOptions};
use crate::options::{Entry, Root};

/// The options that both macros take.
#[derive(Default)]
pub struct FamilyOptions {
    pub matrix: MatrixOptions,
    pub root: Root,
    trait_name: Option<Ident>,
    lead: Option<Ident>,
    plain_errors: bool,
    note: Option<LitStr>,
}

impl FamilyOptions {
    /// Reads the entry if it is one of these options.
    pub fn read(&mut self, entry: &Entry<'_>) -> Result<bool> {
        match entry.name.to_string().as_str() {
            "widths" => self.matrix.read_widths(entry)?,
            "crate" => self.root = entry.root()?,
            "trait" => self.trait_name = Some(entry.value("TraitName")?),
            "lead" => self.lead = Some(entry.value("parameter_name")?),
            "note" => self.note = Some(entry.value("\"advice for a wrong call\"")?),
            "plain_errors" => self.plain_errors = true,
            _ => return Ok(false),
        }
        Ok(true)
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
    /// The author's advice for a call that no overload matches.
    note: Option<LitStr>,
}

impl Family {
    pub fn new(function: &Function, options: FamilyOptions, matrix: Matrix) -> Result<Self> {
        let signature = Signature::new(&function.sig, options.lead.as_ref())?;
        reserved::check(function)?;
        signature.check_related_types(&matrix)?;
        let trait_name = match options.trait_name {
            Some(name) => name,
            None => default_trait_name(&function.sig.ident)?,
        };
        Ok(Self {
            root: options.root,
            plain_errors: options.plain_errors,
            note: options.note,
            takes_stand_ins: signature.converts_by_value() && matrix.has_only_lanes(),
            signature,
            matrix,
            attributes: Attributes::sort(&function.attrs),
            visibility: function.vis.clone(),
            trait_name,
        })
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
        let (lanes, bound) = instance.any_width(root).unzip();
        let (lanes, bound) = (lanes.into_iter(), bound.into_iter());
        let header = quote!(impl #(<#lanes>)* #implemented<#(#choices),*> for Gen #(where #bound)*);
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
        Some(_) if crate::surroundings::has_type_beside(function, &name) => {
            let message = format!(
                "this function's trait would be called `{name}`, and that name is taken; add \
                 `trait = {name}Types` to the attribute"
            );
            Err(Error::new(function.span(), message))
        }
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

//! Reports a mistake in a body once, rather than once for each type.
//!
//! A copy of the body is checked inside a constant, and the overloads reach their types through
//! an alias that depends on that constant. If the copy has an error, so does the alias, and the
//! compiler keeps quiet about code whose types are already in error.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Generics, Result, WherePredicate};

use super::Overload;
use crate::family::Family;
use crate::options::Root;
use crate::table::{Class, Ty};

#[derive(Default)]
pub struct Gate {
    pub items: TokenStream,
    /// The alias that depends on every check.
    pub alias: Option<Ident>,
}

impl Gate {
    pub fn new(family: &Family, overloads: &[Overload]) -> Result<Self> {
        let mut gate = Self::default();
        // The constant would need types for those parameters.
        if family.signature.is_generic() {
            return Ok(gate);
        }
        let kinds = overloads.iter().map(|overload| (overload.instance.ty, &overload.arms[..]));
        for (index, chosen) in representatives(kinds).into_iter().enumerate() {
            gate.add_check(family, &overloads[chosen], index)?;
        }
        Ok(gate)
    }

    fn add_check(&mut self, family: &Family, overload: &Overload, index: usize) -> Result<()> {
        let (root, signature) = (&family.root, &family.signature);
        let patterns = signature.params.iter().map(|param| &param.pattern);
        let types = signature.params.iter().map(|param| &param.ty);
        let (output, body) = (signature.output_type(), family.call(&overload.body));
        let closure = quote! {
            || -> #output {
                #(let #patterns: #types = #root::__private::placeholder();)*
                #body
            }
        };
        let closure = overload.instance.specialize(&closure, root, self.alias.as_ref())?;
        self.close(index, root, &signature.generics, &quote!(let _ = #closure; 0));
        Ok(())
    }

    /// Makes the alias depend on the statements of a constant function, which gives zero.
    pub fn close(&mut self, index: usize, root: &Root, generics: &Generics, check: &TokenStream) {
        let (function, lifetimes) = (format_ident!("__check{index}"), generics.lifetimes());
        let (constant, alias) =
            (format_ident!("__CHECK{index}"), format_ident!("__Checked{index}"));
        let bounds = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let bounds = bounds.filter(|bound| matches!(bound, WherePredicate::Lifetime(_)));
        self.items.extend(quote! {
            #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
            const fn #function<#(#lifetimes),*>() -> ::core::primitive::usize where #(#bounds),* {
                #check
            }
            const #constant: ::core::primitive::usize = #function();
            type #alias<T> = <[(); #constant] as #root::__private::Pass<T>>::Type;
        });
        self.alias = Some(alias);
    }
}

/// The positions of the overloads to check, given each one's type and the arms that it has kept.
/// Mistakes tend to follow a few lines, and there is one for each side of each.
pub fn representatives<'a>(overloads: impl Iterator<Item = (Ty, &'a [usize])>) -> Vec<usize> {
    let (mut preferred, mut kinds) = (Vec::from_iter(overloads.enumerate()), Vec::new());
    preferred.sort_by_key(|(_, (ty, _))| ty.elem.bytes != 4);
    preferred.retain(|&(_, (ty, arms))| {
        // Halves have their own literals, which are the same at every width.
        let is_lone_half = ty.elem.is_half() && ty.is_scalar();
        let kind = (
            arms,
            ty.is_scalar(),
            ty.elem.class == Class::Float,
            is_lone_half,
            ty.elem.is_lone_integer(),
        );
        let is_new = !kinds.contains(&kind);
        kinds.push(kind);
        is_new
    });
    preferred.into_iter().map(|(position, _)| position).collect()
}

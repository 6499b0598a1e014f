//! Reports a mistake in a body once, rather than once for each type.
//!
//! A copy of the body is checked inside a constant, and the overloads reach their types through
//! an alias that depends on that constant. If the copy has an error, so does the alias, and the
//! compiler keeps quiet about code whose types are already in error.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Result, WherePredicate};

use super::Overload;
use crate::family::Family;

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
        // Mistakes tend to follow these lines: one check for each side of each.
        let mut checked = Vec::new();
        let mut preferred: Vec<_> = overloads.iter().collect();
        preferred.sort_by_key(|overload| overload.instance.ty.elem.bytes != 4);
        for overload in preferred {
            let ty = overload.instance.ty;
            let is_float = ty.elem.class == crate::table::Class::Float;
            // Halves have their own literals, which are the same at every width.
            let is_lone_half = is_float && ty.elem.bytes == 2 && ty.is_scalar();
            let kind = (&overload.arms, ty.is_scalar(), is_float, is_lone_half);
            if !checked.contains(&kind) {
                gate.add_check(family, overload, checked.len())?;
                checked.push(kind);
            }
        }
        Ok(gate)
    }

    fn add_check(&mut self, family: &Family, overload: &Overload, index: usize) -> Result<()> {
        let (root, signature) = (&family.root, &family.signature);
        let (constant, alias) =
            (format_ident!("__CHECK{index}"), format_ident!("__Checked{index}"));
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
        let (function, generics) = (format_ident!("__check{index}"), &signature.generics);
        let lifetimes = generics.lifetimes();
        let bounds = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let bounds = bounds.filter(|bound| matches!(bound, WherePredicate::Lifetime(_)));
        self.items.extend(quote! {
            #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
            const fn #function<#(#lifetimes),*>() -> ::core::primitive::usize where #(#bounds),* {
                let _ = #closure;
                0
            }
            const #constant: ::core::primitive::usize = #function();
            type #alias<T> = <[(); #constant] as #root::__private::Pass<T>>::Type;
        });
        self.alias = Some(alias);
        Ok(())
    }
}

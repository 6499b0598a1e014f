//! Which variable a name means.

use std::collections::HashMap;

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;

use super::Front;
use crate::kernel::ir::{Variable, VariableId};

/// A name's spelling, and what tells it from the same spelling in another macro expansion.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Name(String, String);

impl Name {
    pub fn of(ident: &Ident) -> Self {
        Self(ident.unraw().to_string(), hygiene(ident.span()))
    }
}

fn hygiene(span: Span) -> String {
    format!("{span:?}").split(' ').next().unwrap_or_default().to_owned()
}

#[derive(Default)]
pub struct Scope {
    in_order: Vec<Name>,
    by_name: HashMap<Name, Vec<VariableId>>,
}

impl Scope {
    pub fn lookup(&self, name: &Ident) -> Option<VariableId> {
        self.by_name.get(&Name::of(name))?.last().copied()
    }
}

impl Front<'_> {
    /// Adds a variable, which is in scope from now on.
    pub(super) fn declare(&mut self, variable: Variable) -> VariableId {
        let (name, id) = (Name::of(&variable.name), self.function.variables.len());
        self.function.variables.push(variable);
        self.scope.in_order.push(name.clone());
        self.scope.by_name.entry(name).or_default().push(id);
        id
    }

    /// Runs `inside`, and takes the variables that it has declared out of scope.
    pub(super) fn scoped<R>(&mut self, inside: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.scope.in_order.len();
        let result = inside(self);
        for name in self.scope.in_order.split_off(outer) {
            self.scope.by_name.get_mut(&name).and_then(Vec::pop);
        }
        result
    }
}

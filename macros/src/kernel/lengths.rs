//! A GPU needs the lengths of local arrays before the kernel does anything. This finds the `let`s
//! that they come from, to evaluate those first.
//!
//! A value is *steady* if it is the same for every item of a launch, and can be had at any time.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, Expr, Pat, Result, Stmt};

use super::builtins::query;
use super::lowering::Kind;
use super::params::Param;
use crate::tokens::{after_colons, ends_with_colons};

/// The variables of the outermost block so far.
pub struct Earlier {
    meanings: HashMap<String, Meaning>,
    /// Each steady `let`, with those that it reads.
    steady: Vec<(TokenStream, BTreeSet<usize>)>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Parameter,
    Steady(usize),
    Unsteady,
}

/// Visits each name, and says whether it is a member or part of a path, and so no variable.
fn each_name(tokens: TokenStream, visit: &mut impl FnMut(Ident, bool)) {
    let (tokens, mut dots) = (Vec::from_iter(tokens), 0);
    for (index, token) in tokens.iter().enumerate() {
        let is_in_path =
            ends_with_colons(&tokens[..index]) || !after_colons(&tokens[index + 1..]).is_empty();
        let is_dot = matches!(token, TokenTree::Punct(punct) if punct.as_char() == '.');
        match token {
            TokenTree::Group(group) => each_name(group.stream(), visit),
            TokenTree::Ident(name) => visit(name.clone(), dots == 1 || is_in_path),
            _ => {}
        }
        dots = if is_dot { dots + 1 } else { 0 };
    }
}

fn share_a_name(pattern: &impl ToTokens, values: &impl ToTokens) -> bool {
    let mut is_shared = false;
    each_name(pattern.to_token_stream(), &mut |name, _| {
        is_shared |= crate::tokens::mentions(values, &name.to_string())
    });
    is_shared
}

impl Earlier {
    pub fn new(params: &[Param]) -> Self {
        let meaning = |param: &Param| {
            let is_steady = param.own().is_none() && param.kind != Kind::Memory;
            (param.name.to_string(), if is_steady { Meaning::Parameter } else { Meaning::Unsteady })
        };
        Self { meanings: params.iter().map(meaning).collect(), steady: Vec::new() }
    }

    /// The steady `let`s that resolved code reads, or else a name that makes it unsteady.
    fn inputs(&self, code: &impl ToTokens) -> std::result::Result<BTreeSet<usize>, Ident> {
        let mut inputs = Ok(BTreeSet::new());
        each_name(code.to_token_stream(), &mut |name, is_member| {
            let text = name.to_string();
            let varies =
                query(&text).is_some_and(|query| !query.is_uniform || text == "get_group_id");
            let meaning = if varies || matches!(&*text, "__group" | "return" | "unsafe") {
                Some(&Meaning::Unsteady)
            } else {
                self.meanings.get(&text).filter(|_| !is_member)
            };
            match (meaning, &mut inputs) {
                (Some(Meaning::Unsteady), Ok(_)) => inputs = Err(name),
                (Some(&Meaning::Steady(index)), Ok(inputs)) => drop(inputs.insert(index)),
                _ => {}
            }
        });
        inputs
    }

    pub fn is_steady(&self, value: &Expr) -> bool {
        self.inputs(value).is_ok()
    }

    /// Takes in a statement that has been resolved.
    pub fn note(&mut self, statement: &Stmt) {
        let Stmt::Local(local) = statement else { return };
        let value =
            local.init.as_ref().filter(|init| init.diverge.is_none()).map(|init| &*init.expr);
        let parts: Vec<_> = match (&local.pat, value) {
            (Pat::Tuple(names), Some(Expr::Tuple(values)))
                if names.elems.len() == values.elems.len() && !share_a_name(names, values) =>
            {
                names.elems.iter().zip(values.elems.iter().map(Some)).collect()
            }
            (pattern, value) => vec![(pattern, value)],
        };
        let inputs: Vec<_> = parts.iter().map(|(_, value)| self.inputs(&(*value)?).ok()).collect();
        for ((pattern, value), inputs) in parts.into_iter().zip(inputs) {
            let is_fixed = !crate::tokens::mentions(pattern, "mut");
            let meaning = inputs.filter(|_| is_fixed).map_or(Meaning::Unsteady, |inputs| {
                self.steady.push((quote!(let #pattern = #value;), inputs));
                Meaning::Steady(self.steady.len() - 1)
            });
            let bound = if let Pat::Type(typed) = pattern { &*typed.pat } else { pattern };
            each_name(bound.to_token_stream(), &mut |name, _| {
                self.meanings.insert(name.to_string(), meaning);
            });
        }
    }

    /// An expression for a length that needs only the parameters.
    pub fn hoisted(&self, length: &Expr) -> Result<TokenStream> {
        let mut pending = self.inputs(length).map_err(|name| {
            let message = "a GPU must know this length before the kernel starts; compute it from \
                           constants, parameters and sizes, through variables that are not `mut`";
            Error::new(name.span(), message)
        })?;
        let mut lets = Vec::new();
        while let Some(index) = pending.pop_last() {
            let (statement, inputs) = &self.steady[index];
            lets.push(statement);
            pending.extend(inputs);
        }
        lets.reverse();
        Ok(quote!({ #(#lets)* #length }))
    }
}

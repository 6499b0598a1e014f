//! Tells from spelling alone which expressions are made of `f32` or `f64`.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr, ExprLit, Pat};

use super::unwrapped;
use crate::related::mentions;

/// The starts of the names of functions and methods that give `f32` or `f64` lanes.
const WIDENING: [&str; 7] =
    ["to_f32", "to_f64", "to_float", "as_float", "as_double", "convert_float", "convert_double"];

/// The variables in scope, oldest first, each with whether it is known to be wider than a half.
#[derive(Clone, Default)]
pub struct Scope(Vec<(Ident, bool)>);

impl Scope {
    pub fn declare(&mut self, name: &Ident, is_wider: bool) {
        self.0.push((name.clone(), is_wider));
    }

    /// Declares the variable, if the pattern is a lone one.
    pub fn declare_wider(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Ident(binding) => self.declare(&binding.ident, true),
            Pat::Type(typed) => self.declare_wider(&typed.pat),
            _ => {}
        }
    }

    pub fn is_wider(&self, expr: &Expr) -> bool {
        match unwrapped(expr) {
            Expr::Cast(cast) => names_wider(&cast.ty),
            Expr::Lit(ExprLit { lit, .. }) => matches!(lit.suffix(), "f32" | "f64"),
            Expr::Path(path) => match self.0.iter().rfind(|(name, _)| path.path.is_ident(name)) {
                Some(&(_, is_wider)) => is_wider,
                None => names_wider(path),
            },
            Expr::Call(call) => match &*call.func {
                Expr::Path(function) => {
                    names_wider(function)
                        || function.path.segments.last().is_some_and(|last| widens(&last.ident))
                }
                _ => false,
            },
            Expr::MethodCall(call) => {
                // A method such as `sqrt` keeps its receiver's type, and one such as `map` may not.
                let may_convert = ["map", "fold", "into"]
                    .iter()
                    .any(|word| call.method.to_string().contains(word));
                widens(&call.method) || !may_convert && self.is_wider(&call.receiver)
            }
            Expr::Index(index) => self.is_wider(&index.expr),
            Expr::Unary(unary) => self.is_wider(&unary.expr),
            Expr::Assign(assignment) => self.is_wider(&assignment.left),
            Expr::Binary(binary) => self.is_wider(&binary.left) || self.is_wider(&binary.right),
            _ => false,
        }
    }
}

fn widens(function: &Ident) -> bool {
    WIDENING.iter().any(|start| function.to_string().starts_with(start))
}

pub fn names_wider(tokens: &impl ToTokens) -> bool {
    mentions(tokens, "f32") || mentions(tokens, "f64")
}

/// Whether the function's path shows that its arguments are `f32` or `f64`.
pub fn takes_wider(function: &Expr) -> bool {
    let names = |name| mentions(function, name);
    names_wider(function) || ["literal", "from_f32", "from_f64"].into_iter().any(names)
}

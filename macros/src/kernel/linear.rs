//! Formulas in `usize` over the item's ids and uniform values.
//!
//! A variable with such a formula is computed again in each region rather than kept. An index or a
//! comparison whose formula goes up by one from item to item can be decided for a whole row.
//!
//! A formula wraps and never panics, since it may be evaluated where the user's code is not. One
//! that mentions an id is a `usize` and so are its terms; no other is used by itself.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{BinOp, Expr, ExprLit, Lit};

use super::builtins::{Stride, name_of, query};
use super::facts::Node;
use super::lowering::{Kind, Lowering, hidden_name};
use crate::body::unwrapped;

/// Formulas are inlined into each other, so without a limit they could grow exponentially.
const MOST_TERMS: usize = 32;

#[derive(Clone)]
pub struct Linear {
    pub stride: Stride,
    /// Whether it differs between items.
    pub has_id: bool,
    /// The uniform variables that it reads, by their values at the start of the region.
    pub inputs: Vec<Node>,
    pub tokens: TokenStream,
    terms: usize,
}

impl Linear {
    fn term(tokens: TokenStream, input: Option<Node>) -> Self {
        Self {
            stride: Stride::Zero,
            has_id: false,
            inputs: input.into_iter().collect(),
            tokens,
            terms: 1,
        }
    }

    fn combine(mut self, op: &BinOp, other: Self) -> Option<Self> {
        let (a, b) = (&self.tokens, &other.tokens);
        let (size, option) = (quote!(::core::primitive::usize), quote!(::core::option::Option));
        self.tokens = match op {
            BinOp::Add(_) => quote!(#size::wrapping_add(#a, #b)),
            BinOp::Sub(_) => quote!(#size::wrapping_sub(#a, #b)),
            BinOp::Mul(_) => quote!(#size::wrapping_mul(#a, #b)),
            BinOp::Div(_) => quote!(#option::unwrap_or(#size::checked_div(#a, #b), 0)),
            BinOp::Rem(_) => quote!(#option::unwrap_or(#size::checked_rem(#a, #b), 0)),
            _ => return None,
        };
        self.stride = match (self.stride, op, other.stride) {
            (Stride::Zero, _, Stride::Zero) => Stride::Zero,
            (Stride::One, BinOp::Add(_) | BinOp::Sub(_), Stride::Zero)
            | (Stride::Zero, BinOp::Add(_), Stride::One) => Stride::One,
            _ => Stride::Other,
        };
        self.has_id |= other.has_id;
        self.inputs.extend(other.inputs);
        self.terms += other.terms;
        (self.terms <= MOST_TERMS).then_some(self)
    }
}

impl Lowering<'_> {
    /// The formula of an expression that has not been rewritten yet.
    pub fn linear(&self, expr: &Expr) -> Option<Linear> {
        let runtime = &self.context.runtime;
        match unwrapped(expr) {
            Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) => {
                Some(Linear::term(quote!(#literal), None))
            }
            Expr::Binary(binary) => {
                self.linear(&binary.left)?.combine(&binary.op, self.linear(&binary.right)?)
            }
            Expr::Path(_) => self.inlined(expr).or_else(|| {
                let (value, input) = self.invariant(expr)?;
                Some(Linear::term(quote!(#runtime::term(#value)), input))
            }),
            Expr::Cast(syn::ExprCast { expr, ty, .. }) if quote!(#ty).to_string() == "usize" => {
                self.invariant(expr)
                    .map(|(value, input)| Linear::term(quote!((#value as #ty)), input))
            }
            Expr::MethodCall(call) if call.method == "len" && call.args.is_empty() => {
                let (value, input) = self.invariant(&call.receiver)?;
                let has_length = matches!(self.variables[&input?].kind, Kind::Slice | Kind::Memory);
                // This repeats the user's own call, and must find the method that it finds.
                has_length.then(|| Linear::term(quote!(#value.len()), input))
            }
            Expr::Call(call) => {
                let name = name_of(call).filter(|_| self.variable_at(&call.func).is_none())?;
                let query = query(&name.to_string()).filter(|query| query.is_size)?;
                let axis = match call.args.first().map(unwrapped) {
                    None => 0,
                    Some(Expr::Lit(ExprLit { lit: Lit::Int(axis), .. })) => {
                        axis.base10_parse::<u8>().ok()?
                    }
                    Some(_) => return None,
                };
                let (arguments, stride) =
                    (&call.args, if axis == 0 { query.stride } else { Stride::Zero });
                Some(Linear {
                    stride,
                    has_id: !query.is_uniform,
                    ..Linear::term(self.context.ask_item(name, arguments), None)
                })
            }
            _ => None,
        }
    }

    pub fn variable_at(&self, expr: &Expr) -> Option<Node> {
        let Expr::Path(path) = unwrapped(expr) else { return None };
        self.lookup(path.path.get_ident()?)
    }

    /// A variable's own formula, if that still holds and there is no better way to its value.
    fn inlined(&self, expr: &Expr) -> Option<Linear> {
        let node = self.variable_at(expr)?;
        let variable = &self.variables[&node];
        variable
            .form
            .clone()
            .filter(|_| variable.region == Some(self.region.node) || self.is_recomputed(node))
    }

    /// A constant, or a uniform variable that this region does not change.
    pub fn invariant(&self, expr: &Expr) -> Option<(TokenStream, Option<Node>)> {
        let Expr::Path(path) = unwrapped(expr) else { return None };
        let Some(node) = self.variable_at(expr) else {
            let is_constant =
                path.path.segments.last()?.ident.to_string().starts_with(char::is_uppercase);
            return (is_constant && self.context.constants_are_stable)
                .then(|| (quote!(#path), None));
        };
        let entry = hidden_name("entry", node);
        let holds = self.facts.is_uniform(node) && !self.facts.changes(self.region.node, node);
        (holds && self.variables[&node].unkeepable.is_none()).then(|| (quote!(#entry), Some(node)))
    }

    pub fn is_recomputed(&self, variable: Node) -> bool {
        let form = self.variables[&variable].form.as_ref();
        form.is_some_and(|form| {
            form.has_id && form.inputs.iter().all(|input| !self.variables[input].mutable)
        })
    }

    /// Asks for these variables' values at the start of the region, if they have any by then.
    pub fn read_at_entry(&mut self, inputs: &[Node]) -> bool {
        let exist =
            inputs.iter().all(|input| self.variables[input].region != Some(self.region.node));
        if exist {
            self.graph.kept.extend(inputs);
            self.region.entries.extend(inputs);
        }
        exist
    }
}

//! Lets `0.5` stand for a half, a type that Rust has no literals for.

use std::cmp::Ordering;

use quote::quote_spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, ExprLit, Item, Lit, LitFloat, Local, Macro, Pat, Result, UnOp};

use super::{unwrapped, visit_macro_arguments};
use crate::options::Root;
use crate::related::{GEN, generated_at, mentions};

/// Turns unsuffixed float literals into `f16` constants, but for those plainly of another type.
pub fn make_half(block: &mut Block, root: &Root) -> Result<()> {
    let mut visitor = HalfLiterals { root, error: None };
    visitor.visit_block_mut(block);
    visitor.error.map_or(Ok(()), Err)
}

struct HalfLiterals<'a> {
    root: &'a Root,
    error: Option<Error>,
}

impl HalfLiterals<'_> {
    /// Visits an expression known to be `f32` or `f64`, whose own literals stay as they are.
    fn visit_wider(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Lit(_) => {}
            Expr::Paren(inner) => self.visit_wider(&mut inner.expr),
            Expr::Group(inner) => self.visit_wider(&mut inner.expr),
            Expr::Unary(unary) => self.visit_wider(&mut unary.expr),
            Expr::Repeat(repeat) => self.visit_wider(&mut repeat.expr),
            Expr::Array(array) => array.elems.iter_mut().for_each(|elem| self.visit_wider(elem)),
            Expr::Binary(binary) => {
                self.visit_wider(&mut binary.left);
                self.visit_wider(&mut binary.right);
            }
            _ => self.visit_expr_mut(expr),
        }
    }
}

impl VisitMut for HalfLiterals<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some((literal, sign)) = signed_literal(expr) {
            let Some(bits) = half_bits(literal.base10_digits()) else {
                let message = "this literal is too large for `f16`, whose largest value is 65504; \
                               give `f16` a value of its own with `match Gen { f16 => .., _ => .. }`";
                self.error.get_or_insert(Error::new(literal.span(), message));
                return;
            };
            let (root, bits) = (self.root, bits | sign);
            let span = generated_at(literal.span());
            let constant = crate::related::locate(quote::quote!(#root::f16), literal.span());
            *expr = Expr::Verbatim(quote_spanned!(span=> #constant::from_bits(#bits)));
            return;
        }
        match expr {
            Expr::Binary(_) if is_wider(expr) => self.visit_wider(expr),
            Expr::Cast(cast) => self.visit_wider(&mut cast.expr),
            Expr::Call(call) if takes_wider(&call.func) => {
                call.args.iter_mut().for_each(|argument| self.visit_wider(argument));
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        match (&local.pat, &mut local.init) {
            (Pat::Type(typed), Some(init)) if names_wider(&typed.ty) => {
                self.visit_wider(&mut init.expr);
            }
            _ => visit_mut::visit_local_mut(self, local),
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Const(item) if mentions(&item.ty, GEN) => self.visit_expr_mut(&mut item.expr),
            Item::Static(item) if mentions(&item.ty, GEN) => self.visit_expr_mut(&mut item.expr),
            _ => {}
        }
    }

    fn visit_pat_mut(&mut self, _: &mut Pat) {}

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        visit_macro_arguments(self, call);
    }
}

/// An unsuffixed float literal, perhaps negated, with its sign bit.
fn signed_literal(expr: &Expr) -> Option<(&LitFloat, u16)> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Float(literal), .. }) if literal.suffix().is_empty() => {
            Some((literal, 0))
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            signed_literal(&unary.expr).map(|(literal, sign)| (literal, sign ^ 0x8000))
        }
        _ => None,
    }
}

fn names_wider(tokens: &impl quote::ToTokens) -> bool {
    mentions(tokens, "f32") || mentions(tokens, "f64")
}

/// Whether the expression shows by itself that it is `f32` or `f64`.
fn is_wider(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Cast(cast) => names_wider(&cast.ty),
        Expr::Lit(ExprLit { lit, .. }) => matches!(lit.suffix(), "f32" | "f64"),
        Expr::Path(path) => names_wider(path),
        Expr::Call(call) => names_wider(&call.func),
        Expr::Unary(unary) => is_wider(&unary.expr),
        Expr::Binary(binary) => is_wider(&binary.left) || is_wider(&binary.right),
        _ => false,
    }
}

/// Whether the function's path shows that its arguments are `f32` or `f64`.
fn takes_wider(function: &Expr) -> bool {
    let names = |name| mentions(function, name);
    names_wider(function) || ["literal", "from_f32", "from_f64"].into_iter().any(names)
}

/// The half nearest to a decimal, rounded once. `None` if that is infinite.
fn half_bits(decimal: &str) -> Option<u16> {
    let value: f64 = decimal.parse().ok().filter(|&value| value <= 65520.0)?;
    let exponent = ((value.to_bits() >> 52) as i64 - 1023).max(-14);
    let steps = value * f64::from_bits(((1023 + 10 - exponent) as u64) << 52);
    // Parsing may have rounded onto a tie between two halves, so ask the digits which side it was.
    let side = || significant_digits(decimal).cmp(&significant_digits(&format!("{value:.40e}")));
    let rounded = match (steps.fract() == 0.5).then(side) {
        Some(Ordering::Less) => steps.floor(),
        Some(Ordering::Greater) => steps.ceil(),
        _ => steps.round_ties_even(),
    };
    let bits = (((exponent + 14) as u16) << 10) + rounded as u16;
    (bits < 0x7C00).then_some(bits)
}

fn significant_digits(decimal: &str) -> String {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace('.', "").trim_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::half_bits;

    #[test]
    fn decimals_round_once_to_the_nearest_half() {
        let cases = [
            ("0.0", Some(0x0000)),
            ("0.5", Some(0x3800)),
            ("0.1", Some(0x2E66)),
            ("6e-8", Some(0x0001)),
            ("2.98023223876953125e-8", Some(0x0000)),
            ("2.98023223876953125000001e-8", Some(0x0001)),
            ("1.00048828125", Some(0x3C00)),
            ("1.00048828125000000000001", Some(0x3C01)),
            ("1.00146484375", Some(0x3C02)),
            ("1.00146484374999999999999", Some(0x3C01)),
            ("65519.999999999999999999", Some(0x7BFF)),
            ("65520.0", None),
            ("1e400", None),
        ];
        for (decimal, bits) in cases {
            assert_eq!(half_bits(decimal), bits, "{decimal}");
        }
    }
}

//! Gives scalars the operator rules of vectors: integers wrap, shifts mask, division never traps.
//!
//! The macro sees no types, so each operator keeps Rust's own form, which drives inference and
//! serves every other type, beside a call that takes over for the 11 element types.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    BinOp, Block, Expr, ExprBinary, ExprUnary, GenericArgument, Item, Macro, Pat, Type, UnOp,
};

use super::{unwrapped, visit_macro_arguments};
use crate::options::Root;
use crate::table::Ty;
use crate::tokens::{generated_at, locate};

pub fn follow_vector_rules(block: &mut Block, ty: Ty, root: &Root) {
    let module = ty.elem.is_lone_integer().then(|| quote!(::with_lone_integers));
    Operators {
        root: quote!(#root),
        rules: quote!(#root::__private::rules #module),
        is_scalar: ty.is_scalar(),
    }
    .visit_block_mut(block);
}

struct Operators {
    root: TokenStream,
    rules: TokenStream,
    is_scalar: bool,
}

/// The rule's name, and whether the operator assigns.
pub(super) fn rule_of(op: &BinOp) -> Option<(&'static str, bool)> {
    Some(match op {
        BinOp::Add(_) => ("Add", false),
        BinOp::Sub(_) => ("Sub", false),
        BinOp::Mul(_) => ("Mul", false),
        BinOp::Div(_) => ("Div", false),
        BinOp::Rem(_) => ("Rem", false),
        BinOp::Shl(_) => ("Shl", false),
        BinOp::Shr(_) => ("Shr", false),
        BinOp::AddAssign(_) => ("Add", true),
        BinOp::SubAssign(_) => ("Sub", true),
        BinOp::MulAssign(_) => ("Mul", true),
        BinOp::DivAssign(_) => ("Div", true),
        BinOp::RemAssign(_) => ("Rem", true),
        BinOp::ShlAssign(_) => ("Shl", true),
        BinOp::ShrAssign(_) => ("Shr", true),
        _ => return None,
    })
}

fn is_literal_arithmetic(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Lit(_) => true,
        Expr::Unary(unary) => is_literal_arithmetic(&unary.expr),
        Expr::Binary(binary) => {
            is_literal_arithmetic(&binary.right) && is_literal_arithmetic(&binary.left)
        }
        _ => false,
    }
}

fn binding(name: &str, at: Span) -> Ident {
    Ident::new(name, Span::mixed_site().located_at(at))
}

impl Operators {
    fn binary(&self, binary: &ExprBinary) -> Option<TokenStream> {
        let (rule, assigns) = rule_of(&binary.op)?;
        let (op, at) = (binary.op, binary.op.span());
        let rules = locate(self.rules.clone(), at);
        let rule = Ident::new(rule, generated_at(at));
        let (left, right) = (unwrapped(&binary.left), unwrapped(&binary.right));
        let [l, r, ruled] = ["__left", "__right", "__ruled"].map(|name| binding(name, at));
        Some(if assigns {
            // The right side goes first, as it does for Rust's own numbers: `v[0] += v[1]` borrows.
            let place = &binary.left;
            quote_spanned! {generated_at(at)=>
                (match (#right, &mut #place) {
                    (#r, #l) => if !#rules::assign(#rules::#rule, #l, &#r) { *#l #op #r; }
                })
            }
        } else {
            quote_spanned! {generated_at(at)=>
                (match (#left, #right) {
                    (#l, #r) => match #rules::binary(#rules::#rule, &#l, &#r) {
                        ::core::option::Option::None => #l #op #r,
                        ::core::option::Option::Some(#ruled) => #ruled,
                    }
                })
            }
        })
    }

    fn negation(&self, unary: &ExprUnary) -> Option<TokenStream> {
        let UnOp::Neg(minus) = unary.op else { return None };
        let rules = locate(self.rules.clone(), minus.span);
        let operand = unwrapped(&unary.expr);
        let at = generated_at(minus.span);
        Some(match operand {
            Expr::MethodCall(call)
                if self.is_scalar && call.method.to_string().starts_with("cmp_") =>
            {
                let root = locate(self.root.clone(), minus.span);
                quote_spanned!(at=> #root::types::NegatedMask::negate(#operand))
            }
            _ => quote_spanned!(at=> (#minus #rules::Negation(#operand).__negate())),
        })
    }
}

impl VisitMut for Operators {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            // These must stay constant expressions.
            Expr::Const(_) => return,
            Expr::Repeat(repeat) => return self.visit_expr_mut(&mut repeat.expr),
            _ if is_literal_arithmetic(expr) => return,
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        let rewritten = match expr {
            Expr::Binary(binary) => self.binary(binary),
            Expr::Unary(unary) => self.negation(unary),
            _ => None,
        };
        if let Some(tokens) = rewritten {
            *expr = Expr::Verbatim(tokens);
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}

    fn visit_pat_mut(&mut self, _: &mut Pat) {}

    fn visit_type_mut(&mut self, _: &mut Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut GenericArgument) {}

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        visit_macro_arguments(self, call);
    }
}

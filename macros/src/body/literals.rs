//! Lets `0.5` stand for a half, a type that Rust has no literals for.

use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprCall, Item, Local, Macro, Pat, PatIdent, PatType, Type};

use super::operators::rule_of;
use super::wider::{Scope, is_literal_only, names_wider, rounds_first_argument, takes_only_wider};
use super::{half, visit_macro_arguments};
use crate::family::layout::mentions_gen_itself;
use crate::options::Root;
use crate::related::GEN;
use crate::tokens::{locate, mentions};

/// Turns unsuffixed float literals into `f16` constants, but for those plainly of another type.
pub fn make_half(block: &mut Block, params: &[(&Pat, &Type)], root: &Root) {
    let mut widened = BTreeSet::new();
    // A later use may show that a variable is wider, and then the earlier code is done again.
    loop {
        let (mut attempt, known) = (block.clone(), widened.len());
        let mut visitor =
            HalfLiterals { root, scope: Scope::default(), untyped: 0, widened: &mut widened };
        for (pattern, _) in params.iter().filter(|(_, ty)| is_wider_type(ty)) {
            visitor.scope.declare_wider(pattern);
        }
        visitor.visit_block_mut(&mut attempt);
        if widened.len() == known {
            return *block = attempt;
        }
    }
}

/// Whether a constant of this type may be made of halves.
pub fn may_be_half(ty: &Type) -> bool {
    (mentions(ty, GEN) || mentions(ty, "Self")) && !is_wider_type(ty)
}

/// Stable Rust has no other way for a macro to warn than to use something deprecated.
fn warning(value: half::Constant, at: Span) -> TokenStream {
    let (outcome, limit) = if value.is_zero() {
        ("zero", "least positive value is 6e-8")
    } else {
        ("infinity", "largest value is 65504")
    };
    let note = format!(
        "this becomes {outcome} as an `f16`, whose {limit}; give `f16` its own value with \
         `match Gen {{ f16 => .., _ => .. }}`, or compute in `f32` with `widen(f16 = f32)`"
    );
    let usage = quote_spanned!(at=> f16_literal!(););
    quote_spanned!(at=> #[deprecated(note = #note)] macro_rules! f16_literal { () => {} } #usage)
}

fn is_wider_type(ty: &Type) -> bool {
    names_wider(ty) && !mentions_gen_itself(ty)
}

struct HalfLiterals<'a> {
    root: &'a Root,
    scope: Scope,
    /// How many variables so far have had only a literal to give them a type.
    untyped: usize,
    /// The numbers of those that are later assigned something wider.
    widened: &'a mut BTreeSet<usize>,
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
            Expr::Assign(assignment) => self.visit_wider(&mut assignment.right),
            Expr::Binary(binary) if !is_logical(&binary.op) => {
                self.visit_wider(&mut binary.left);
                self.visit_wider(&mut binary.right);
            }
            _ => self.visit_expr_mut(expr),
        }
    }

    /// Spares an argument that is all literals where the call shows that it need not be a half.
    fn visit_arguments(&mut self, call: &mut ExprCall) {
        let (only_wider, rounds_first) = (takes_only_wider(call), rounds_first_argument(call));
        let is_wider_call = names_wider(&call.func) || self.scope.leads_with_wider(call);
        self.visit_expr_mut(&mut call.func);
        for (index, argument) in call.args.iter_mut().enumerate() {
            // A literal that became a half before a conversion would be rounded twice.
            let spares_literals = is_wider_call || rounds_first && index == 0;
            if only_wider {
                self.visit_wider(argument);
            } else if !(spares_literals && is_literal_only(argument)) {
                self.visit_expr_mut(argument);
            }
        }
    }

    fn note_assignment(&mut self, expr: &Expr) {
        let (place, value) = match expr {
            Expr::Assign(assignment) => (&assignment.left, &assignment.right),
            Expr::Binary(binary) if rule_of(&binary.op).is_some_and(|(_, assigns)| assigns) => {
                (&binary.left, &binary.right)
            }
            _ => return,
        };
        self.widened
            .extend(self.scope.untyped(place).filter(|_| self.scope.is_surely_wider(value)));
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.scope.clone();
        visit(self);
        self.scope = outer;
    }
}

/// Whether the operator joins conditions, which need not be about the same type.
fn is_logical(op: &syn::BinOp) -> bool {
    use syn::BinOp::{And, BitAnd, BitOr, BitXor, Or};
    matches!(op, And(_) | Or(_) | BitAnd(_) | BitOr(_) | BitXor(_))
}

impl VisitMut for HalfLiterals<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(value) = half::evaluate(expr) {
            let (root, bits, at) = (self.root, value.bits, expr.span());
            let mut half = locate(quote!(#root::f16::from_bits(#bits)), at);
            if value.is_out_of_range {
                let warning = warning(value, at);
                half = quote_spanned!(crate::tokens::generated_at(at)=> ({ #warning #half }));
            }
            *expr = Expr::Verbatim(half);
            return;
        }
        self.note_assignment(expr);
        let is_wider = self.scope.is_wider(expr);
        match expr {
            Expr::Binary(binary) if is_wider && !is_logical(&binary.op) => self.visit_wider(expr),
            Expr::Assign(_) if is_wider => self.visit_wider(expr),
            Expr::Cast(cast) => self.visit_wider(&mut cast.expr),
            Expr::Call(call) => self.visit_arguments(call),
            Expr::MethodCall(call) if is_wider => {
                self.visit_expr_mut(&mut call.receiver);
                call.args.iter_mut().for_each(|argument| self.visit_wider(argument));
            }
            Expr::Closure(_) | Expr::ForLoop(_) | Expr::If(_) | Expr::Match(_) => {
                self.scoped(|this| visit_mut::visit_expr_mut(this, expr));
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        let is_untyped = matches!((&local.pat, &local.init), (Pat::Ident(_), Some(init)) if is_literal_only(&init.expr));
        self.untyped += usize::from(is_untyped);
        let is_wider = match (&local.pat, &local.init) {
            _ if is_untyped && self.widened.contains(&self.untyped) => true,
            (Pat::Type(typed), _) => is_wider_type(&typed.ty),
            (_, init) => init.as_ref().is_some_and(|init| self.scope.is_wider(&init.expr)),
        };
        match &mut local.init {
            Some(init) if is_wider => self.visit_wider(&mut init.expr),
            Some(init) => self.visit_local_init_mut(init),
            None => {}
        }
        self.visit_pat_mut(&mut local.pat);
        if is_wider {
            self.scope.declare_wider(&local.pat);
        } else if is_untyped {
            self.scope.number_latest(self.untyped);
        }
    }

    fn visit_pat_ident_mut(&mut self, binding: &mut PatIdent) {
        self.scope.declare(&binding.ident, false);
    }

    fn visit_pat_type_mut(&mut self, typed: &mut PatType) {
        self.visit_pat_mut(&mut typed.pat);
        if is_wider_type(&typed.ty) {
            self.scope.declare_wider(&typed.pat);
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        // The bounds of a range are expressions to syn, but must stay literals.
        if !matches!(pattern, Pat::Range(_)) {
            visit_mut::visit_pat_mut(self, pattern);
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        let (name, ty, value) = match item {
            Item::Const(item) => (&item.ident, &item.ty, &mut item.expr),
            Item::Static(item) => (&item.ident, &item.ty, &mut item.expr),
            _ => return,
        };
        self.scope.declare(name, is_wider_type(ty));
        if mentions(ty, GEN) && !is_wider_type(ty) {
            self.visit_expr_mut(value);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        visit_macro_arguments(self, call);
    }
}

//! Turns calls of `sin` and its siblings into cuts, at which they run as vectors across the items.
//!
//! LLVM cannot vectorise them itself, since a huge angle takes a branch. A cut restricts the code
//! around it, so a call is marked only where that is evidently harmless.

use proc_macro2::{Ident, Span};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{BinOp, Block, Expr, ExprCall, ExprIf, Macro, Pat, Stmt};

use super::builtins::{name_of, takes_places};
use super::lowering::Context;
use super::plain::{Plain, is_number};
use crate::body::{takes_expressions, unwrapped};

/// A marked call is `__across_items(function, angle)`. With no arguments it is only a cut.
pub const MARK: &str = "__across_items";

/// The library's type for the function of this name.
pub fn family(name: &Ident) -> Option<Ident> {
    let text = name.to_string();
    let family = match text.trim_start_matches("half_").trim_start_matches("native_") {
        "sin" => "Sines",
        "cos" => "Cosines",
        "tan" => "Tangents",
        "sincos" => "SinesAndCosines",
        _ => return None,
    };
    Some(Ident::new(family, Span::call_site()))
}

pub struct Marker<'a> {
    pub plain: Plain,
    pub context: &'a Context<'a>,
    pub enters_loops: bool,
    pub marked: usize,
}

impl Marker<'_> {
    /// Stops at the first variable that a cut could drop early, or fail to keep.
    pub fn block(&mut self, block: &mut Block) {
        let outer = self.plain.clone();
        for statement in &mut block.stmts {
            // What a cut moves out of a statement would lose its lint levels.
            let is_open = !has_attributes(statement);
            match statement {
                Stmt::Local(local) => {
                    // A slot has one type, so the branches of a value cannot be coerced to another.
                    let coerces = matches!(&local.pat, Pat::Type(typed) if !is_number(&typed.ty));
                    if let Some(init) = local.init.as_mut().filter(|_| is_open && !coerces) {
                        self.value(&mut init.expr);
                    }
                    if !self.plain.local(local) {
                        break;
                    }
                    self.plain.rebind(&local.pat);
                }
                Stmt::Expr(expr, _) if is_open => self.statement(expr),
                _ => {}
            }
        }
        self.plain = outer;
    }

    fn loop_body(&mut self, body: &mut Block) {
        /// A `break` or `continue` could hide in one.
        struct UnknownMacro(bool);
        impl VisitMut for UnknownMacro {
            fn visit_macro_mut(&mut self, call: &mut Macro) {
                self.0 |= !takes_expressions(call);
            }
        }
        let mut found = UnknownMacro(false);
        found.visit_block_mut(body);
        if self.enters_loops && !found.0 {
            let before = self.marked;
            self.block(body);
            if self.marked == before && super::sums::is_costly_sum(body) {
                let mark = Ident::new(MARK, Span::call_site());
                body.stmts.insert(0, syn::parse_quote!(#mark();));
                self.marked += 1;
            }
        }
    }

    fn statement(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(branch) => self.branch(branch),
            Expr::Block(block) => self.block(&mut block.block),
            Expr::ForLoop(looping) if self.plain.counts(looping) => {
                self.loop_body(&mut looping.body)
            }
            Expr::While(looping) if self.plain.value(&looping.cond) => {
                self.loop_body(&mut looping.body)
            }
            _ => self.value(expr),
        }
    }

    fn branch(&mut self, branch: &mut ExprIf) {
        if !crate::tokens::mentions(&branch.cond, "let") {
            self.value(&mut branch.cond);
            self.block(&mut branch.then_branch);
            branch.else_branch.iter_mut().for_each(|(_, otherwise)| self.statement(otherwise));
        }
    }

    fn value(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(_) | Expr::Block(_) if self.plain.value(expr) => self.statement(expr),
            Expr::Assign(assignment) => self.value(&mut assignment.right),
            Expr::Binary(binary) => match binary.op {
                BinOp::And(_) | BinOp::Or(_) => self.value(&mut binary.left),
                op if super::resolve::assigns(&op) => self.value(&mut binary.right),
                BinOp::Eq(_)
                | BinOp::Ne(_)
                | BinOp::Lt(_)
                | BinOp::Le(_)
                | BinOp::Gt(_)
                | BinOp::Ge(_)
                    if is_place(&binary.left) => {}
                _ => self.operands([&mut *binary.left, &mut *binary.right]),
            },
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) if is_place(&call.receiver) => {}
            Expr::MethodCall(call) => {
                self.operands([&mut *call.receiver].into_iter().chain(&mut call.args));
            }
            Expr::Array(syn::ExprArray { elems, .. })
            | Expr::Tuple(syn::ExprTuple { elems, .. }) => self.operands(elems),
            Expr::Struct(literal) => {
                self.operands(literal.fields.iter_mut().map(|field| &mut field.expr));
            }
            Expr::Cast(syn::ExprCast { expr, .. })
            | Expr::Field(syn::ExprField { base: expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Return(syn::ExprReturn { expr: Some(expr), .. })
            | Expr::Unary(syn::ExprUnary { expr, .. }) => self.value(expr),
            _ => {}
        }
    }

    /// Each operand is kept across any cut in a later one.
    fn operands<'e>(&mut self, operands: impl IntoIterator<Item = &'e mut Expr>) {
        for operand in operands {
            self.value(operand);
            if !self.plain.value(operand) {
                return;
            }
        }
    }

    fn call(&mut self, call: &mut ExprCall) {
        let Some(name) = name_of(call).filter(|name| !takes_places(&name.to_string())).cloned()
        else {
            return;
        };
        self.operands(&mut call.args);
        let path = call.func.to_token_stream().to_string();
        let may_be_ours = (name == path || path.contains("gentype"))
            && !self.context.uses(&name)
            && !self.plain.declares(&name);
        if family(&name).is_some()
            && may_be_ours
            && call.args.len() == 1
            && self.plain.value(&call.args[0])
        {
            let mark = Ident::new(MARK, name.span());
            call.args.insert(0, std::mem::replace(&mut *call.func, syn::parse_quote!(#mark)));
            self.marked += 1;
        }
    }
}

/// A method or a comparison may borrow one, and a copy of it would not do.
fn is_place(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Path(_) | Expr::Index(_) => true,
        Expr::Field(field) => is_place(&field.base),
        Expr::Unary(unary) => matches!(unary.op, syn::UnOp::Deref(_)),
        _ => false,
    }
}

fn has_attributes(statement: &Stmt) -> bool {
    quote!(#statement).into_iter().next().is_some_and(|first| first.to_string() == "#")
}

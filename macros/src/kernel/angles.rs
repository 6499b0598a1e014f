//! Turns calls of `sin` and its siblings into cuts, at which they run as vectors across the items.
//!
//! LLVM cannot vectorise them itself, since a huge angle takes a branch. A cut restricts the code
//! around it, so a call is marked only where that is evidently harmless.

use proc_macro2::{Ident, Span};
use syn::{BinOp, Block, Expr, ExprCall, ExprIf, Path, Stmt};

use super::builtins::{name_of, takes_places};
use super::plain::Plain;

/// A marked call is `__across_items(function, angle)`.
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
    pub plain: &'a Plain,
    pub helpers: &'a [Path],
    pub enters_loops: bool,
    pub marked: usize,
}

impl Marker<'_> {
    /// Stops at the first variable that a cut could drop early, or fail to keep.
    pub fn block(&mut self, block: &mut Block) {
        for statement in &mut block.stmts {
            match statement {
                Stmt::Local(local) => {
                    local.init.iter_mut().for_each(|init| self.value(&mut init.expr));
                    if !self.plain.local(local) {
                        return;
                    }
                }
                Stmt::Expr(expr, _) => self.statement(expr),
                Stmt::Item(_) | Stmt::Macro(_) => {}
            }
        }
    }

    fn statement(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(branch) => self.branch(branch),
            Expr::Block(block) => self.block(&mut block.block),
            Expr::ForLoop(looping) if self.enters_loops && self.plain.counts(looping) => {
                self.block(&mut looping.body);
            }
            Expr::While(looping) if self.enters_loops && self.plain.value(&looping.cond) => {
                self.block(&mut looping.body);
            }
            _ => self.value(expr),
        }
    }

    fn branch(&mut self, branch: &mut ExprIf) {
        if !crate::related::mentions(&branch.cond, "let") {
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
                _ => self.operands([&mut *binary.left, &mut *binary.right]),
            },
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) if Plain::is_arithmetic(&call.method) => {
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
        let is_helper =
            |helper: &Path| helper.segments.last().is_some_and(|last| last.ident == name);
        let is_builtin = !self.helpers.iter().any(is_helper) && !self.plain.declares(&name);
        if family(&name).is_some() && is_builtin && call.args.len() == 1 {
            let mark = Ident::new(MARK, name.span());
            call.args.insert(0, std::mem::replace(&mut *call.func, syn::parse_quote!(#mark)));
            self.marked += 1;
        }
    }
}

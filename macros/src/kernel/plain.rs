//! Tells from spelling alone which values are `Copy`, and borrow no variable.

use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprForLoop, ExprLit, Lit, Local, Pat, PatIdent, Stmt, Type};

use super::angles::MARK;
use super::builtins::{is_pure, name_of, query};
use super::params::Param;
use crate::body::{is_numeric_builtin, unwrapped};
use crate::table::ELEMS;
use crate::tokens::mentions;

/// Answers for code in which every variable but the parameters is plain.
#[derive(Clone)]
pub struct Plain {
    /// The parameters that are references. What they refer to is plain if it can be moved out.
    references: Vec<Ident>,
    variables: Vec<Ident>,
}

impl Plain {
    pub fn new(params: &[Param], body: &mut Block) -> Self {
        struct Bindings(Vec<Ident>);
        impl VisitMut for Bindings {
            fn visit_pat_ident_mut(&mut self, binding: &mut PatIdent) {
                self.0.push(binding.ident.clone());
                visit_mut::visit_pat_ident_mut(self, binding);
            }
        }
        let names = |wanted: fn(&&Param) -> bool| {
            params.iter().filter(wanted).map(|param| param.name.clone()).collect()
        };
        let mut bindings = Bindings(names(|_| true));
        bindings.visit_block_mut(body);
        Self { references: names(|param| param.is_reference()), variables: bindings.0 }
    }

    /// Whether a variable anywhere in the body has this name.
    pub fn declares(&self, name: &Ident) -> bool {
        self.variables.contains(name)
    }

    /// Notes a plain `let`, which may hide a parameter.
    pub fn rebind(&mut self, pattern: &Pat) {
        self.references.retain(|name| !mentions(pattern, &name.to_string()));
    }

    /// Whether this is a method of numbers that takes and gives values.
    pub fn is_arithmetic(method: &Ident) -> bool {
        const METHODS: &str = "abs abs_diff ln lo load hi mul_add powf powi recip signum to_array \
                               to_bits to_degrees to_f32 to_f64 to_radians";
        let name = method.to_string();
        let is_swizzle = name.chars().all(|letter| "xyzw".contains(letter));
        is_swizzle
            || is_pure(&name)
            || is_numeric_builtin(&name)
            || METHODS.split(' ').any(|it| it == name)
    }

    pub fn local(&self, local: &Local) -> bool {
        let is_typed = matches!(&local.pat, Pat::Type(typed) if is_number(&typed.ty));
        let init = local.init.as_ref().filter(|_| !mentions(&local.pat, "ref"));
        init.is_some_and(|init| is_typed || self.value(&init.expr) && !moves_constant(&init.expr))
    }

    /// Whether the loop is over a range of plain values.
    pub fn counts(&self, looping: &ExprForLoop) -> bool {
        let Some(range) = range_of(looping) else { return false };
        !mentions(&looping.pat, "ref")
            && range.start.iter().chain(&range.end).all(|end| self.value(end))
    }

    pub fn value(&self, expr: &Expr) -> bool {
        match unwrapped(expr) {
            Expr::Lit(_) => true,
            Expr::Cast(cast) => is_number(&cast.ty),
            Expr::Path(path) => match Vec::from_iter(&path.path.segments)[..] {
                [only] => !is_camel_case(&only.ident) && !self.references.contains(&only.ident),
                [.., owner, last] => {
                    !is_camel_case(&last.ident)
                        && (!is_camel_case(&owner.ident) || names_number(&owner.ident))
                }
                [] => false,
            },
            Expr::Index(syn::ExprIndex { expr: base, .. })
            | Expr::Field(syn::ExprField { base, .. })
            | Expr::Unary(syn::ExprUnary { expr: base, .. }) => self.base(base),
            Expr::Binary(binary) => self.value(&binary.left) && self.value(&binary.right),
            Expr::Repeat(repeat) => is_short(&repeat.len) && self.value(&repeat.expr),
            Expr::Array(syn::ExprArray { elems, .. })
            | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
                elems.iter().all(|part| self.value(part))
            }
            Expr::Call(call) => {
                is_numeric(&call.func) && call.args.iter().all(|argument| self.value(argument))
                    || name_of(call)
                        .is_some_and(|name| name == MARK || name.to_string().starts_with("vload"))
            }
            Expr::MethodCall(call) => {
                call.method == "len"
                    || Self::is_arithmetic(&call.method) && self.base(&call.receiver)
            }
            Expr::Macro(call) => {
                call.mac.path.is_ident("local") || call.mac.path.is_ident("swizzle")
            }
            Expr::Block(block) => block.label.is_none() && self.block(&block.block),
            Expr::If(branch) => {
                let otherwise =
                    branch.else_branch.iter().any(|(_, otherwise)| self.value(otherwise));
                !mentions(&branch.cond, "let") && self.block(&branch.then_branch) && otherwise
            }
            _ => false,
        }
    }

    fn base(&self, base: &Expr) -> bool {
        matches!(unwrapped(base), Expr::Path(_)) || self.value(base)
    }

    fn block(&self, block: &Block) -> bool {
        let Some((Stmt::Expr(tail, None), before)) = block.stmts.split_last() else { return false };
        let is_plain =
            |statement: &Stmt| !matches!(statement, Stmt::Local(local) if !self.local(local));
        before.iter().all(is_plain) && self.value(tail)
    }
}

/// A constant is taken for a number where it is an operand, but by itself it may be any value.
fn moves_constant(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Path(path) => {
            path.path.get_ident().is_some_and(|name| !name.to_string().contains(char::is_lowercase))
        }
        Expr::Repeat(repeat) => moves_constant(&repeat.expr),
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            elems.iter().any(moves_constant)
        }
        _ => false,
    }
}

/// Each region that uses an array copies it, so a long one would make a cut a loss.
fn is_short(length: &Expr) -> bool {
    let Expr::Lit(ExprLit { lit: Lit::Int(length), .. }) = unwrapped(length) else { return false };
    length.base10_parse().is_ok_and(|length: usize| length <= 16)
}

/// A type or a variant, which may not be `Copy`.
fn is_camel_case(name: &Ident) -> bool {
    let name = name.to_string();
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

pub fn is_number(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => is_short(&array.len) && is_number(&array.elem),
        Type::Group(group) => is_number(&group.elem),
        Type::Tuple(tuple) => tuple.elems.iter().all(is_number),
        Type::Path(path) => path.path.get_ident().is_some_and(names_number),
        _ => false,
    }
}

fn names_number(name: &Ident) -> bool {
    let name = name.to_string();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    matches!(name.as_str(), "usize" | "isize" | "bool")
        || ELEMS.iter().any(|elem| elem.rust == name || elem.stem == stem && stem != name)
}

/// Whether this is a built-in that gives numbers, or a function of a type of numbers.
fn is_numeric(function: &Expr) -> bool {
    const STARTS: [&str; 7] =
        ["as_", "atomic_", "convert_", "half_", "native_", "sub_group_", "work_group_"];
    let Expr::Path(path) = unwrapped(function) else { return false };
    let mut names = path.path.segments.iter().rev().map(|segment| &segment.ident);
    let name = names.next().map(Ident::to_string).unwrap_or_default();
    query(&name).is_some()
        || is_numeric_builtin(&name)
        || ["convert", "fract", "frexp", "literal", "modf", "sincos"].contains(&name.as_str())
        || STARTS.iter().any(|start| name.starts_with(start))
        || names.next().is_some_and(names_number)
}

/// The range that a loop evidently walks, in either direction and by any step.
pub fn range_of(looping: &syn::ExprForLoop) -> Option<&syn::ExprRange> {
    let mut values = unwrapped(&looping.expr);
    while let Expr::MethodCall(call) = values
        && (call.method == "rev" || call.method == "step_by")
    {
        values = unwrapped(&call.receiver);
    }
    if let Expr::Range(range) = values { Some(range) } else { None }
}

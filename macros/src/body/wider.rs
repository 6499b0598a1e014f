//! Tells from spelling alone which expressions are made of `f32` or `f64`.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr, ExprCall, ExprLit, Pat};

use super::unwrapped;
use crate::table::ELEMS;
use crate::tokens::mentions;

/// The starts of the names of functions and methods that give `f32` or `f64` lanes.
const WIDENING: [&str; 8] = [
    "to_f32",
    "to_f64",
    "to_float",
    "as_float",
    "as_double",
    "convert_float",
    "convert_double",
    "vload_bfloat",
];

/// Built-ins whose result has the element of their first argument, less any suffix for the rounding.
const KEEPING: &str = "\
    acos acosh acospi add asin asinh asinpi atan atan2 atan2pi atanh atanpi bitselect cbrt ceil \
    clamp copysign cos cosh cospi cross degrees distance div divide dot erf erfc exp exp10 exp2 expm1 \
    fabs fdim floor fma fmax fmin fmod hypot ldexp length lgamma log log10 log1p log2 logb mad \
    max maxmag min minmag mix mul nextafter normalize pow pown powr radians recip remainder rint rootn \
    round rsqrt select shuffle shuffle2 sign sin sinh sinpi smoothstep sqrt step sub tan tanh \
    tanpi tgamma trunc";

const ROUNDINGS: [&str; 5] = ["_rte", "_rtz", "_rtp", "_rtn", "_rounded"];

#[derive(Clone)]
struct Variable {
    name: Ident,
    /// Whether it is known to be wider than a half.
    is_wider: bool,
    /// Its number among those that only a literal has given a type.
    untyped: Option<usize>,
}

/// The variables in scope, oldest first.
#[derive(Clone, Default)]
pub struct Scope(Vec<Variable>);

impl Scope {
    pub fn declare(&mut self, name: &Ident, is_wider: bool) {
        self.0.push(Variable { name: name.clone(), is_wider, untyped: None });
    }

    pub fn number_latest(&mut self, number: usize) {
        if let Some(latest) = self.0.last_mut() {
            latest.untyped = Some(number);
        }
    }

    fn find(&self, path: &syn::Path) -> Option<&Variable> {
        self.0.iter().rfind(|variable| path.is_ident(&variable.name))
    }

    /// The number of the variable that a place is, or is an element of, if it has one.
    pub fn untyped(&self, place: &Expr) -> Option<usize> {
        match unwrapped(place) {
            Expr::Path(path) => self.find(&path.path)?.untyped,
            Expr::Index(element) => self.untyped(&element.expr),
            _ => None,
        }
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
            Expr::Path(path) => self
                .find(&path.path)
                .map_or_else(|| names_wider(path), |variable| variable.is_wider),
            Expr::Call(call) => function_name(call).is_some_and(|name| {
                names_wider(&call.func)
                    || widens(&name)
                    || keeps_type(&name) && self.leads_with_wider(call)
            }),
            Expr::MethodCall(call) => {
                // A method such as `sqrt` keeps its receiver's type, and one such as `map` may not.
                let may_convert = ["map", "fold", "into"]
                    .iter()
                    .any(|word| call.method.to_string().contains(word));
                widens(&call.method.to_string()) || !may_convert && self.is_wider(&call.receiver)
            }
            Expr::Index(index) => self.is_wider(&index.expr),
            Expr::Unary(unary) => self.is_wider(&unary.expr),
            Expr::Assign(assignment) => self.is_wider(&assignment.left),
            Expr::Binary(binary) => self.is_wider(&binary.left) || self.is_wider(&binary.right),
            _ => false,
        }
    }

    /// The same, with no guess about a function or a method of the user's.
    pub fn is_surely_wider(&self, expr: &Expr) -> bool {
        match unwrapped(expr) {
            Expr::Call(call) => function_name(call).is_some_and(|name| {
                widens(&name)
                    || keeps_type(&name)
                        && call.args.first().is_some_and(|it| self.is_surely_wider(it))
            }),
            Expr::MethodCall(call) => {
                let name = call.method.to_string();
                widens(&name)
                    || (keeps_type(&name) || name == "abs") && self.is_surely_wider(&call.receiver)
            }
            Expr::Unary(unary) => self.is_surely_wider(&unary.expr),
            Expr::Binary(binary) => {
                self.is_surely_wider(&binary.left) || self.is_surely_wider(&binary.right)
            }
            other @ (Expr::Cast(_) | Expr::Lit(_) | Expr::Path(_)) => self.is_wider(other),
            _ => false,
        }
    }

    /// Whether the argument that decides a built-in's type is wider.
    pub fn leads_with_wider(&self, call: &ExprCall) -> bool {
        call.args.first().is_some_and(|first| self.is_wider(first))
    }
}

fn function_name(call: &ExprCall) -> Option<String> {
    let Expr::Path(function) = unwrapped(&call.func) else { return None };
    Some(function.path.segments.last()?.ident.to_string())
}

fn without_rounding(name: &str) -> &str {
    ROUNDINGS.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

pub fn keeps_type(function: &str) -> bool {
    let forms = ["half_", "native_", "fast_"];
    let stem = forms.iter().find_map(|form| function.strip_prefix(form)).unwrap_or(function);
    KEEPING.split(' ').any(|name| name == without_rounding(stem))
}

fn widens(function: &str) -> bool {
    WIDENING.iter().any(|start| function.starts_with(start))
}

pub fn names_wider(tokens: &impl ToTokens) -> bool {
    mentions(tokens, "f32") || mentions(tokens, "f64")
}

/// Whether the function exists to make another type from an `f32` or `f64`.
pub fn takes_only_wider(call: &ExprCall) -> bool {
    function_name(call).is_some_and(|name| matches!(&*name, "literal" | "from_f32" | "from_f64"))
}

/// Whether the function is a built-in that rounds its first argument, whatever type that has.
pub fn rounds_first_argument(call: &ExprCall) -> bool {
    let Some(name) = function_name(call) else { return false };
    let stem = without_rounding(&name).trim_end_matches("_sat").trim_end_matches(char::is_numeric);
    matches!(stem, "convert" | "vstore_half" | "vstorea_half" | "vstore_bfloat")
        || stem
            .strip_prefix("convert_")
            .is_some_and(|target| ELEMS.iter().any(|elem| elem.stem.to_lowercase() == target))
}

/// Whether nothing in the expression has a type for its literals to follow.
pub fn is_literal_only(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Lit(_) => true,
        Expr::Unary(unary) => is_literal_only(&unary.expr),
        Expr::Reference(reference) => is_literal_only(&reference.expr),
        Expr::Repeat(repeat) => is_literal_only(&repeat.expr),
        Expr::Array(array) => array.elems.iter().all(is_literal_only),
        Expr::Binary(binary) => is_literal_only(&binary.right) && is_literal_only(&binary.left),
        _ => false,
    }
}

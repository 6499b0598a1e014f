//! Rewrites of the function bodies that users write.

pub mod closures;
mod half;
pub mod literals;
mod operators;
pub mod selection;
mod wider;

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, Macro, Pat, Result, Token, Type};

pub use self::wider::keeps_type as is_numeric_builtin;
use crate::instance::{Choice, Instance};
use crate::options::Root;

/// Rewrites code for one overload.
pub struct Rewriter<'a> {
    pub root: &'a Root,
    pub instance: &'a Instance,
    pub choices: &'a [Choice],
}

impl Rewriter<'_> {
    /// Returns which arms of its `match Gen` expressions were kept.
    pub fn body(&self, body: &mut Block, params: &[(&Pat, &Type)]) -> Result<Vec<usize>> {
        let arms = self.constant(body, Some(params))?;
        closures::inline(body, self.root);
        operators::follow_vector_rules(body, self.instance.ty, self.root);
        Ok(arms)
    }

    /// The same for code that must stay constant, and so keeps Rust's operators. Without `params`
    /// it keeps its literals too.
    pub fn constant(
        &self,
        body: &mut Block,
        params: Option<&[(&Pat, &Type)]>,
    ) -> Result<Vec<usize>> {
        let arms = selection::select(body, self.instance, self.choices)?;
        if let Some(params) = params.filter(|_| self.instance.ty.elem.is_half()) {
            literals::make_half(body, params, self.root);
        }
        Ok(arms)
    }
}

/// Macros known to take plain expressions. Any other could give its tokens another meaning.
const EXPRESSION_MACROS: [&str; 21] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "panic",
    "print",
    "println",
    "swizzle",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

pub fn takes_expressions(call: &Macro) -> bool {
    call.path
        .segments
        .last()
        .is_some_and(|last| EXPRESSION_MACROS.iter().any(|name| last.ident == name))
}

/// Runs a visitor over the arguments of a well-known macro.
pub fn visit_macro_arguments(visitor: &mut impl VisitMut, call: &mut Macro) {
    if !takes_expressions(call) {
        return;
    }
    let name = call.path.to_token_stream().to_string();
    if let Ok(mut arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
    {
        let lone_condition = name.ends_with("assert") && arguments.len() == 1;
        let message = format!("assertion failed: {}", call.tokens);
        arguments.iter_mut().for_each(|argument| visitor.visit_expr_mut(argument));
        call.tokens = match arguments.first() {
            // The message quotes the condition, and should quote it as the user wrote it.
            Some(condition) if lone_condition => {
                quote!(#condition, "{}", #message)
            }
            _ => arguments.to_token_stream(),
        };
    } else if let Ok((mut value, mut count)) = call.parse_body_with(parse_repeat) {
        visitor.visit_expr_mut(&mut value);
        visitor.visit_expr_mut(&mut count);
        call.tokens = quote!(#value; #count);
    }
}

pub fn parse_repeat(input: syn::parse::ParseStream<'_>) -> syn::Result<(Expr, Expr)> {
    let value = input.parse()?;
    input.parse::<Token![;]>()?;
    Ok((value, input.parse()?))
}

/// The expression inside any parentheses and invisible groups.
pub fn unwrapped(mut expr: &Expr) -> &Expr {
    loop {
        match expr {
            Expr::Paren(inner) => expr = &inner.expr,
            Expr::Group(inner) => expr = &inner.expr,
            _ => return expr,
        }
    }
}

//! Keeps the precedence of an `$expr` that `macro_rules!` has put into a macro's input.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

use crate::tokens::{generated_at, regroup};

/// Puts parentheses around each fragment that needs them. The compiler ignores the invisible
/// ones once a procedural macro has rebuilt them, and would read `$x.abs()` as `a + b.abs()`.
pub fn parenthesize(tokens: impl Into<TokenStream>) -> TokenStream {
    let protect = |token: TokenTree| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None && is_loose(&group) => {
            let mut visible = Group::new(Delimiter::Parenthesis, parenthesize(group.stream()));
            visible.set_span(generated_at(group.span()));
            visible.into()
        }
        TokenTree::Group(group) if holds_fragment(&group) => {
            regroup(&group, parenthesize(group.stream()))
        }
        other => other,
    };
    tokens.into().into_iter().map(protect).collect()
}

fn is_loose(fragment: &Group) -> bool {
    match syn::parse2(fragment.stream()) {
        Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) | Expr::Closure(_)) => true,
        // A negative literal may be a bound of a range pattern, which takes no parentheses.
        Ok(Expr::Unary(unary)) => !matches!(*unary.expr, Expr::Lit(_)),
        _ => false,
    }
}

fn holds_fragment(group: &Group) -> bool {
    group.stream().into_iter().any(|token| {
        matches!(&token, TokenTree::Group(inner)
            if inner.delimiter() == Delimiter::None || holds_fragment(inner))
    })
}

//! `match Gen { .. }`: the arm for the type at hand is kept, and the others are dropped unchecked.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, ExprLit, ExprMatch, Lit, Macro, Pat, Result, Type};

use super::visit_macro_arguments;
use crate::instance::{Choice, Instance, same_type};
use crate::matrix::parse_width;
use crate::options::prose;
use crate::related::GEN;
use crate::table::{Elem, Ty, Width};
use crate::tokens::{replace_name, spell};

/// Resolves every `match` on `Gen` or on a `OneOf` parameter. Returns the arms taken, by index.
pub fn select(block: &mut Block, instance: &Instance, choices: &[Choice]) -> Result<Vec<usize>> {
    let mut visitor = Selection { instance, choices, taken: Vec::new(), error: None };
    visitor.visit_block_mut(block);
    visitor.error.map_or(Ok(visitor.taken), Err)
}

/// The same in tokens that need not be Rust yet.
pub fn select_in_tokens(tokens: TokenStream, instance: &Instance) -> Result<TokenStream> {
    replace_name(tokens, "match", &mut |rest| {
        let parsed = match rest {
            [_, TokenTree::Ident(subject), TokenTree::Group(arms), ..]
                if subject == GEN && arms.delimiter() == Delimiter::Brace =>
            {
                syn::parse2::<Expr>(rest[..3].iter().cloned().collect())
            }
            _ => return Ok((rest[0].to_token_stream(), 1)),
        };
        let (mut matched, mut visitor) =
            (parsed?, Selection { instance, choices: &[], taken: Vec::new(), error: None });
        visitor.visit_expr_mut(&mut matched);
        visitor.error.map_or(Ok((matched.into_token_stream(), 3)), Err)
    })
}

struct Selection<'a> {
    instance: &'a Instance,
    choices: &'a [Choice],
    taken: Vec<usize>,
    error: Option<Error>,
}

impl Selection<'_> {
    /// The index of the arm to keep, or `None` for an ordinary `match`.
    fn choose(&self, matched: &ExprMatch) -> Result<Option<usize>> {
        let Expr::Path(subject) = &*matched.expr else { return Ok(None) };
        let ty = self.instance.ty;
        let mut choices = self.choices.iter().zip(&self.instance.choices);
        let choice = choices.find(|(choice, _)| subject.path.is_ident(&choice.name));
        if choice.is_none() && !subject.path.is_ident(GEN) {
            return Ok(None);
        }
        let mut chosen = None;
        // Every arm is examined, so that a mistake is found even where an earlier arm covers it.
        for (index, arm) in matched.arms.iter().enumerate() {
            if let Some((keyword, _)) = &arm.guard {
                let message = "a `match` on a type takes no guard; put the `if` inside the arm";
                return Err(Error::new(keyword.span, message));
            }
            let covers = match choice {
                Some((choice, (_, picked))) => covers(&arm.pat, &|leaf| {
                    Ok(same_type(option_named(leaf, choice)?, picked, ty))
                })?,
                None => covers(&arm.pat, &|leaf| describes(leaf, ty))?,
            };
            chosen = chosen.or(covers.then_some(index));
        }
        let missing = || {
            let name = choice.map_or(ty.to_string(), |(_, (_, picked))| spell(picked));
            let message = format!("no arm covers `{name}`; add one, or end with `_ => ..`");
            Error::new(subject.span(), message)
        };
        chosen.ok_or_else(missing).map(Some)
    }
}

impl VisitMut for Selection<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Match(matched) = expr {
            match self.choose(matched) {
                Ok(None) => {}
                Ok(Some(index)) => {
                    self.taken.push(index);
                    // A block, like the `match`, needs no semicolon after it.
                    let body = &matched.arms[index].body;
                    *expr = match &**body {
                        Expr::Block(_) => (**body).clone(),
                        _ => syn::parse_quote!({ #body }),
                    };
                }
                Err(error) => {
                    self.error.get_or_insert(error);
                }
            }
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if crate::tokens::mentions(&call.tokens, "match") {
            visit_macro_arguments(self, call);
        }
    }
}

/// `a | b` holds when either does, and `(a, b)` when both do.
fn covers(pattern: &Pat, leaf: &dyn Fn(&Pat) -> Result<bool>) -> Result<bool> {
    match pattern {
        Pat::Wild(_) => Ok(true),
        Pat::Paren(inner) => covers(&inner.pat, leaf),
        Pat::Or(or) => or.cases.iter().try_fold(false, |any, case| Ok(any | covers(case, leaf)?)),
        Pat::Tuple(tuple) => {
            tuple.elems.iter().try_fold(true, |all, part| Ok(all & covers(part, leaf)?))
        }
        _ => leaf(pattern),
    }
}

fn describes(pattern: &Pat, ty: Ty) -> Result<bool> {
    if let Pat::Lit(ExprLit { lit: Lit::Int(literal), .. }) = pattern {
        let lanes = parse_width(literal)?;
        if lanes > 1 && ty.width == Width::AnyVector {
            let message = "with `any_width` all vectors share one body; remove that option, or \
                           test `Gen::LANES` with an ordinary `if`";
            return Err(Error::new(literal.span(), message));
        }
        return Ok(ty.width == Width::Fixed(lanes));
    }
    match pattern.to_token_stream().to_string().as_str() {
        "scalar" => Ok(ty.is_scalar()),
        "vector" => Ok(!ty.is_scalar()),
        name => Elem::set(name).map(|set| set.contains(&ty.elem)).ok_or_else(|| {
            let message = "expected `scalar`, `vector`, a width, an element type such as `f32`, a \
                           set such as `floats`, or a pair of these such as `(f32, 4)`";
            Error::new_spanned(pattern, message)
        }),
    }
}

fn option_named<'a>(pattern: &Pat, choice: &'a Choice) -> Result<&'a Type> {
    // A pattern must write `With::<T>` where a type may write `With<T>`.
    let plain = |text: String| text.replace([' ', ':'], "");
    let written = plain(pattern.to_token_stream().to_string());
    choice.options.iter().find(|option| plain(spell(option)) == written).ok_or_else(|| {
        let options: Vec<_> = choice.options.iter().map(|ty| format!("`{}`", spell(ty))).collect();
        let message = format!("`{}` is {}; write one of those", choice.name, prose(&options, "or"));
        Error::new_spanned(pattern, message)
    })
}

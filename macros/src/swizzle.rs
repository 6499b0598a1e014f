//! `swizzle!(v.wzyx)` and `swizzle!(v.xy = value)`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote_spanned;
use syn::{Error, Expr, ExprField, Member, Result};

use crate::table::VECTOR_WIDTHS;
use crate::tokens::generated_at;

const USAGE: &str = "write `swizzle!(v.wzyx)` to read, or `swizzle!(v.xy = value)` to write";

pub fn expand(input: TokenStream) -> Result<TokenStream> {
    // `#[kernel]` can change a call's arguments, but not always replace the call.
    let mut tokens = input.clone().into_iter();
    if tokens.by_ref().take(2).map(|token| token.to_string()).eq(["@", "rewritten"]) {
        return Ok(tokens.collect());
    }
    let expr = syn::parse2(input).map_err(|error| Error::new(error.span(), USAGE))?;
    let (target, value) = match &expr {
        Expr::Assign(assignment) => (&*assignment.left, Some(&assignment.right)),
        read => (read, None),
    };
    let Expr::Field(ExprField { base, member: Member::Named(selector), .. }) = target else {
        return Err(Error::new_spanned(target, USAGE));
    };
    let lanes = lanes_of(selector, value.is_some())?;
    let highest = Literal::usize_unsuffixed(lanes.iter().copied().max().unwrap_or_default());
    let span = generated_at(selector.span());
    Ok(match value {
        None => quote_spanned!(span=> #base.__gather::<#highest, _>([#(#lanes),*])),
        // The value goes first, since it may read the vector.
        Some(value) => {
            let name = Ident::new("__value", proc_macro2::Span::mixed_site());
            quote_spanned!(span=> {
                let #name = #value;
                #base.__scatter::<#highest, _>([#(#lanes),*], #name)
            })
        }
    })
}

pub fn lanes_of(selector: &Ident, is_written: bool) -> Result<Vec<usize>> {
    let text = selector.to_string();
    let refuse = |message: String| Err(Error::new(selector.span(), message));
    if ["lo", "hi", "even", "odd"].contains(&text.as_str()) {
        return refuse(format!(
            "`{text}` is a method; write `v.{text}()` or `v.set_{text}(value)`"
        ));
    }
    let spelled_with = |alphabet: &str, letters: &str| -> Option<Vec<usize>> {
        letters.chars().map(|letter| alphabet.find(letter.to_ascii_lowercase())).collect()
    };
    let lanes = match text.strip_prefix(['s', 'S']) {
        Some(digits) => spelled_with("0123456789abcdef", digits),
        None => spelled_with("xyzw", &text).or_else(|| spelled_with("rgba", &text)),
    };
    let Some(lanes) = lanes else {
        return refuse(
            "name lanes in one style: `xyzw`, `rgba`, or `s` and hex digits, as in `s0f`".into(),
        );
    };
    let count = lanes.len();
    if count != 1 && !VECTOR_WIDTHS.iter().any(|&width| usize::from(width) == count) {
        return refuse(format!("no vector has {count} lanes; name 1, 2, 3, 4, 8 or 16"));
    }
    if is_written && (1..count).any(|index| lanes[..index].contains(&lanes[index])) {
        return refuse("a lane is written twice; name each once".into());
    }
    Ok(lanes)
}

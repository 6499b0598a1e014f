//! `for_each_type!`: items repeated for each type, under names made from the type's own.

use proc_macro2::{Delimiter, Ident, Literal, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Error, LitStr, Result};

use crate::body::selection::select_in_tokens;
use crate::instance::Instance;
use crate::matrix::MatrixOptions;
use crate::options::{self, Root};
use crate::table::Ty;
use crate::tokens::regroup;

const PLACEHOLDERS: [&str; 4] = ["name", "Name", "type", "width"];

pub fn expand(input: TokenStream) -> Result<TokenStream> {
    let usage = "start with the types and a semicolon, as in `for_each_type! { types(f32); .. }`";
    let tokens: Vec<_> = input.into_iter().collect();
    let Some(end) = tokens.iter().position(|token| is_punct(token, ';')) else {
        return Err(Error::new(Span::call_site(), usage));
    };
    let (mut matrix, mut root) = (MatrixOptions::default(), Root::default());
    options::parse(tokens[..end].iter().cloned().collect(), |entry| {
        match entry.name.to_string().as_str() {
            "types" => matrix.read_types(entry),
            "widths" => matrix.read_widths(entry),
            "crate" => entry.root().map(|path| root = path),
            _ => Err(entry.unknown("`types`, `widths` or `crate`")),
        }
    })?;
    let stamp = |ty| {
        let instance = Instance { ty, choices: Vec::new() };
        instance.specialize(
            &select_in_tokens(fill(&tokens[end + 1..], ty)?, &instance)?,
            &root,
            None,
        )
    };
    matrix.build(usage)?.types(false).into_iter().map(stamp).collect()
}

fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn placeholder(name: &str, ty: Ty) -> Option<String> {
    let capitalized = format!("{}{}", ty.elem.stem, ty.width_suffix());
    match name {
        "name" => Some(capitalized.to_lowercase()),
        "Name" => Some(capitalized),
        "type" => Some(ty.to_string()),
        "width" => Some(ty.width_suffix()),
        _ => None,
    }
}

/// Fills in `[<..>]` names, and the placeholders inside strings.
fn fill(tokens: &[TokenTree], ty: Ty) -> Result<TokenStream> {
    let fill_one = |token: &TokenTree| -> Result<TokenTree> {
        Ok(match token {
            TokenTree::Group(group) => match &group.stream().into_iter().collect::<Vec<_>>()[..] {
                [open, pieces @ .., close]
                    if group.delimiter() == Delimiter::Bracket
                        && is_punct(open, '<')
                        && is_punct(close, '>') =>
                {
                    paste(pieces, ty, group.span())?.into()
                }
                inside => regroup(group, fill(inside, ty)?),
            },
            TokenTree::Literal(literal) if literal.to_string().contains('$') => {
                fill_string(literal, ty).into()
            }
            _ => token.clone(),
        })
    };
    tokens.iter().map(fill_one).collect()
}

fn fill_string(literal: &Literal, ty: Ty) -> Literal {
    let Ok(string) = syn::parse2::<LitStr>(literal.to_token_stream()) else {
        return literal.clone();
    };
    let text = PLACEHOLDERS.into_iter().fold(string.value(), |text, name| {
        text.replace(&format!("${name}"), &placeholder(name, ty).unwrap_or_default())
    });
    LitStr::new(&text, literal.span()).token()
}

/// The piece's text. `macro_rules!` hands `$type` on as `$r#type`.
fn unraw(piece: &TokenTree) -> String {
    piece.to_string().trim_start_matches("r#").to_owned()
}

fn paste(mut pieces: &[TokenTree], ty: Ty, span: Span) -> Result<Ident> {
    let mut text = String::new();
    loop {
        pieces = match pieces {
            [] => break,
            [dollar, name, rest @ ..] if is_punct(dollar, '$') => {
                text += &placeholder(&unraw(name), ty).ok_or_else(|| {
                    Error::new(name.span(), "write `$name`, `$Name`, `$type` or `$width`")
                })?;
                rest
            }
            [piece, rest @ ..] => {
                text += &unraw(piece);
                rest
            }
        };
    }
    let mut name: Ident = options::identifier(&text).ok_or_else(|| {
        Error::new(span, format!("these pieces make `{text}`, which is not a name"))
    })?;
    name.set_span(span);
    Ok(name)
}

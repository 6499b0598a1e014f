//! Tells a function of the user's from a built-in of the same name that is newer than the program.
//!
//! A call of a sync must be rewritten before rustc resolves any name. So this reads the file.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::Path;

use crate::tokens::mentions;

/// Whether a call in this kernel is of something that its file declares or imports from elsewhere.
pub fn is_users_own(path: &Path, kernel: &Ident) -> bool {
    let mut names = path.segments.iter().rev().map(|segment| &segment.ident);
    match (names.next(), names.next()) {
        (_, Some(module)) => {
            !["prelude", "non_uniform", "built_ins"].iter().any(|ours| module == ours)
        }
        (Some(name), None) if proc_macro::is_available() => {
            let text = name
                .span()
                .unwrap()
                .local_file()
                .and_then(|file| std::fs::read_to_string(file).ok());
            text.is_some_and(|text| is_named_in(&text, &name.to_string(), &kernel.to_string()))
        }
        _ => false,
    }
}

fn is_named_in(text: &str, name: &str, kernel: &str) -> bool {
    let is_call = |at: usize| {
        !text[..at].trim_end().ends_with("fn") && text[at + name.len()..].starts_with(['(', '_'])
    };
    if text.match_indices(name).all(|(at, _)| is_call(at)) {
        return false;
    }
    let file = Vec::from_iter(text.parse::<TokenStream>().unwrap_or_default());
    // A macro may have given the kernel its name.
    is_in_scope(&file, name, kernel, false).unwrap_or_else(|| declares(&file, name))
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn has_function(items: &[TokenTree], name: &str) -> bool {
    items.windows(2).any(|pair| is_word(&pair[0], "fn") && is_word(&pair[1], name))
}

fn declares(items: &[TokenTree], name: &str) -> bool {
    let statements =
        items.split(|token| matches!(token, TokenTree::Punct(it) if it.as_char() == ';'));
    let mut imports = statements.filter_map(|tokens| {
        Some(TokenStream::from_iter(
            tokens[tokens.iter().position(|it| is_word(it, "use"))?..].to_vec(),
        ))
    });
    has_function(items, name)
        || imports.any(|import| {
            mentions(&import, name)
                && !["gentype", "prelude", "non_uniform"].iter().any(|ours| mentions(&import, ours))
        })
}

/// `None` if the kernel is not among these items, at any depth.
fn is_in_scope(
    items: &[TokenTree],
    name: &str,
    kernel: &str,
    is_declared_outside: bool,
) -> Option<bool> {
    let is_declared = is_declared_outside || declares(items, name);
    let inside = items.iter().enumerate().filter_map(|(at, token)| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let is_closed =
                at >= 2 && is_word(&items[at - 2], "mod") && !mentions(&group.stream(), "super");
            is_in_scope(&Vec::from_iter(group.stream()), name, kernel, is_declared && !is_closed)
        }
        _ => None,
    });
    inside.chain(has_function(items, kernel).then_some(is_declared)).max()
}

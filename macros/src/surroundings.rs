//! What else the file around a function declares.
//!
//! A macro runs before rustc resolves any name. Where it must know sooner, this reads the file.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::{ItemUse, UseTree};

use crate::tokens::mentions;

/// Whether `function` can see a function called `name` that is not the library's.
pub fn sees_own_function(function: &Ident, name: &Ident) -> bool {
    let text = name.to_string();
    let Some(file) = file_that_may_declare(name, &text) else { return false };
    let declares = |items: &[TokenTree]| has_item(items, &["fn"], &text) || imports(items, &text);
    let mut answers = Vec::new();
    each_scope(&file, false, &declares, &mut |items, is_visible| {
        answers.extend(has_item(items, &["fn"], &function.to_string()).then_some(is_visible));
    });
    // A macro may have given the function its name.
    answers.into_iter().max().unwrap_or_else(|| declares(&file))
}

/// Whether a type or a trait called `name` is surely declared right beside `function`.
pub fn has_type_beside(function: &Ident, name: &str) -> bool {
    let Some(file) = file_that_may_declare(function, name) else { return false };
    let mut answers = Vec::new();
    each_scope(&file, false, &|_| false, &mut |items, _| {
        let declares =
            || has_item(items, &["struct", "enum", "union", "trait", "type", "mod"], name);
        answers.extend(has_item(items, &["fn"], &function.to_string()).then(declares));
    });
    answers.into_iter().min().unwrap_or(false)
}

/// The tokens of the file that `at` is in, unless a glance shows that it only uses the name.
fn file_that_may_declare(at: &Ident, name: &str) -> Option<Vec<TokenTree>> {
    let path = proc_macro::is_available().then(|| at.span().unwrap().local_file())??;
    let text = std::fs::read_to_string(path).ok()?;
    let may_declare = |(start, _): (usize, &str)| {
        let (before, after) = (&text[..start], &text[start + name.len()..]);
        let line = before.rsplit([';', '\n']).next().unwrap_or_default();
        let is_item = ["fn", "struct", "enum", "union", "trait", "type", "mod"]
            .iter()
            .any(|word| line.trim_end().ends_with(word));
        let is_imported = name.starts_with(char::is_lowercase) && !after.starts_with('(');
        !after.starts_with(|next: char| next == '_' || next.is_alphanumeric())
            && (is_item || is_imported)
    };
    text.match_indices(name)
        .any(may_declare)
        .then(|| Some(text.parse::<TokenStream>().ok()?.into_iter().collect()))?
}

/// Visits what is between each pair of braces, and says whether that or a scope that it sees `declares`.
fn each_scope(
    items: &[TokenTree],
    is_inherited: bool,
    declares: &dyn Fn(&[TokenTree]) -> bool,
    visit: &mut dyn FnMut(&[TokenTree], bool),
) {
    let is_visible = is_inherited || declares(items);
    visit(items, is_visible);
    for (at, token) in items.iter().enumerate() {
        if let TokenTree::Group(group) = token
            && group.delimiter() == Delimiter::Brace
        {
            let is_closed = at >= 2 && is_word(&items[at - 2], "mod") && !mentions(group, "super");
            each_scope(&Vec::from_iter(group.stream()), is_visible && !is_closed, declares, visit);
        }
    }
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn ends_item(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == ';')
        || matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
}

/// A type under `cfg` may not be there, and does not count.
fn has_item(items: &[TokenTree], keywords: &[&str], name: &str) -> bool {
    items.split(ends_item).any(|item| {
        item.windows(2).any(|pair| {
            is_word(&pair[1], name) && keywords.iter().any(|word| is_word(&pair[0], word))
        }) && (keywords == ["fn"] || !item.iter().any(|token| mentions(token, "cfg")))
    })
}

/// Whether a `use` brings the name in from somewhere other than the library.
fn imports(items: &[TokenTree], name: &str) -> bool {
    fn brings(tree: &UseTree, name: &str) -> bool {
        match tree {
            UseTree::Path(path) => path.ident != "gentype" && brings(&path.tree, name),
            UseTree::Name(leaf) => leaf.ident == name,
            UseTree::Rename(leaf) => leaf.rename == name,
            UseTree::Group(group) => group.items.iter().any(|tree| brings(tree, name)),
            UseTree::Glob(_) => false,
        }
    }
    let mut statements =
        items.split_inclusive(|token| matches!(token, TokenTree::Punct(it) if it.as_char() == ';'));
    statements.any(|tokens| {
        let start = tokens.iter().rposition(|token| is_word(token, "use")).unwrap_or(tokens.len());
        syn::parse2::<ItemUse>(tokens[start..].iter().cloned().collect())
            .is_ok_and(|import| brings(&import.tree, name))
    })
}

//! Reads a page of the manual for rustdoc, where the other pages have other addresses.

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Ident, Result};

pub fn expand(name: TokenStream) -> Result<TokenStream> {
    let name: Ident = syn::parse2(name)?;
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    // The first is a symbolic link, which a checkout on Windows may lack.
    let page = ["docs", "../docs"]
        .iter()
        .find_map(|folder| {
            fs::read_to_string(Path::new(&package).join(folder).join(format!("{name}.md"))).ok()
        })
        .ok_or_else(|| Error::new(name.span(), "the manual has no such page"))?;
    let page = relinked(&page);
    Ok(quote!(#page))
}

/// Turns each link to `page.md#part` into one to that page's module.
fn relinked(text: &str) -> String {
    let mut pieces = text.split("](");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_once(".md") {
        Some((page, rest)) if page.chars().all(char::is_alphabetic) => {
            text + "](../" + page + "/index.html" + rest
        }
        _ => text + "](" + piece,
    })
}

#[test]
fn only_links_to_pages_change() {
    assert_eq!(
        relinked("[a](types.md#masks), [b](#own) in c.md, [d](https://e.org/f.md)"),
        "[a](../types/index.html#masks), [b](#own) in c.md, [d](https://e.org/f.md)"
    );
}
